"""Epic Win!: beat a known rock-paper-scissors machine whose start state is hidden."""

from puzzlepad.puzzles.puzzle import Puzzle

PUZZLE = Puzzle(
    "epic-win",
    examples=("six-suspects", "two-states", "ring", "twins", "tie-break", "merge", "setback"),
    default_size=12,
    contest_size=100,
    max_size=1000,
    rules=("exact", "contest"),
    levels=("one-look", "moving", "steering", "merging", "twins", "lock", "tangle"),
)
