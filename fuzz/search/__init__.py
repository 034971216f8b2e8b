"""Naming what has been seen, and steering toward what has not."""
