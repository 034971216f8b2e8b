"""Reading a test set: its layout, its groups and its points."""
