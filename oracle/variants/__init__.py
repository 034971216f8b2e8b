"""Oracles with one rule changed: planted mistakes and rival readings."""
