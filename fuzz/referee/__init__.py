"""The referee against the oracle: records with their marks, sweeps and tables."""
