"""`movegen`: other chess programs, and the questions that compare them with python-chess."""
