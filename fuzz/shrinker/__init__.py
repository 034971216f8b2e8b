"""A reducer that knows chess. Hypothesis's own cannot drop a move without changing all the later ones."""
