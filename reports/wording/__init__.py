"""Where typed results become sentences: one module for each command."""
