"""Dispatches to the calling game if `log` has actions, and otherwise to the recording game."""

from collections.abc import Sequence

from puzzlepad.puzzles.gameplay import GamePosition, Hint, Move
from puzzlepad.puzzles.quartets import calling, recording
from puzzlepad.puzzles.quartets.rules import Log


def play(log: Log, moves: Sequence[Move], seed: int = 0) -> GamePosition:
    return calling.compute_position(log, moves) if log else recording.compute_position(moves)


def get_hint(log: Log, moves: Sequence[Move], seed: int = 0) -> Hint:
    return calling.get_hint(log, moves) if log else recording.get_hint(moves)
