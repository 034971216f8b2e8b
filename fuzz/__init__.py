"""The cross-check of the referee against the oracle."""
