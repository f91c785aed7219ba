"""SAVE the World: bring every hero to (0, 0), one per tick, with no waiting and no collision."""

from puzzlepad.puzzles.puzzle import Puzzle

PUZZLE = Puzzle(
    "save-the-world",
    examples=(
        "pinwheel",
        "lone-hero",
        "neighbours",
        "no-detours",
        "late-crowd",
        "corners",
        "full-house",
    ),
    default_size=20,
    contest_size=500,
    max_size=2000,
    output_bytes=128 * 2**20,
    levels=(
        "first-steps",
        "one-door",
        "side-by-side",
        "who-goes-first",
        "long-way-round",
        "late-crowd",
        "rush-hour",
    ),
    starts_empty=True,
)
