"""Quartets: find the first action of a card game after which somebody must have cheated."""

from puzzlepad.puzzles.puzzle import Puzzle

PUZZLE = Puzzle(
    "quartets",
    examples=(
        "one-card-for-two",
        "honest-table",
        "given-away",
        "telltale-quartet",
        "nobody-has-it",
        "ninth-card",
        "crowded-pair",
        "own-card",
        "to-the-end",
    ),
    default_size=40,
    contest_size=1000,
    max_size=10_000,
    has_corners=True,
    levels=(
        "plain-lie",
        "right-to-ask",
        "hindsight",
        "odd-questions",
        "not-enough",
        "eight-each",
        "record",
    ),
    starts_empty=True,
    has_unique_answer=True,
)
