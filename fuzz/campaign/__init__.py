"""A timed search on many cores, for any subject: its batches, its findings and its corpus."""
