"""Whether a test set is right, fair and strong."""
