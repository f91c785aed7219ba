"""`puzzlepad stress`, which stress-tests a solution of any problem that is given as files."""
