"""The search on many cores, with its corpus and its self-check."""
