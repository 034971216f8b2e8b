"""The loops that make an adapter speak the protocol. They import nothing of this project."""
