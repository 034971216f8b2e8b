"""The validator. It uses the standard library alone."""
