"""The judge of a game. It uses the standard library alone, so that a package can carry a copy."""
