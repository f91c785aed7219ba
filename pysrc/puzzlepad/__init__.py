"""Solve, check and explain contest puzzles. See docs/command-line.md for the reference."""

from puzzlepad.core.errors import InputError, NotJudgedError
from puzzlepad.core.verdicts import Verdict
from puzzlepad.library import check, explain, generate, notes, solve

__all__ = [
    "InputError",
    "NotJudgedError",
    "Verdict",
    "check",
    "explain",
    "generate",
    "notes",
    "solve",
]
