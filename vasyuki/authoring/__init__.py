"""Tools for the author of a test set."""
