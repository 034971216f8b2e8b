"""Two small games, as rules with no dialogue. They share nothing with the chess code."""
