"""The built-in puzzles, one package each, and the code that they share."""
