"""Making a scored test set."""
