"""Making games: random play, scenes, near misses of moves, and continuations."""
