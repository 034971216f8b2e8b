"""A source of positions: random play, scenes played out or set up, and steering toward the rarest."""
