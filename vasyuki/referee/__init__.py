"""The judge of a game. It uses the standard library alone, so that no chess library has a say in it."""
