"""One thin module a command: the only layer that prints or exits."""
