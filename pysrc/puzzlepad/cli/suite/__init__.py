"""`puzzlepad test`, which runs a solution on every test of a problem."""
