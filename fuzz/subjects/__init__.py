"""What is held to the oracle."""
