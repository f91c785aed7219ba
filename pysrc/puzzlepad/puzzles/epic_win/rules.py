"""The machine type and its text format. States are 0-based in code and 1-based in text."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.token_reader import TokenReader

LETTERS = "RPS"
MOVE_BY_LETTER = {letter: move for move, letter in enumerate(LETTERS)}
MOVES = range(3)
BEATS = (1, 2, 0)  # BEATS[m] is the move that beats m.
ROUNDS = 10**9
MAX_ANSWER_STATES = 50_000


class Machine(NamedTuple):
    moves: Sequence[int]  # moves[q] is played in state q.
    transitions: Sequence[Sequence[int]]  # transitions[q][x] follows q when the other side plays x.


def get_outcome(x: int, m: int) -> int:
    """Return 1 if our move `x` beats the opponent's move `m`, 0 for a draw and -1 for a loss."""
    return (x == BEATS[m]) - (m == BEATS[x])


def parse(text: str) -> Machine:
    reader = TokenReader(text)
    moves, transitions = [], []
    for _ in reader.read_rows("epic-win.states", PUZZLE.max_size):
        moves.append(reader.read_choice("epic-win.a_move", MOVE_BY_LETTER))
        transitions.append(
            [reader.read_integer("epic-win.a_state", 1, reader.count) - 1 for _ in MOVES]
        )
    return Machine(moves, transitions)


def write(machine: Machine) -> str:
    rows = [
        f"{LETTERS[move]} {r + 1} {p + 1} {s + 1}\n"
        for move, (r, p, s) in zip(machine.moves, machine.transitions, strict=True)
    ]
    return f"{len(rows)}\n{''.join(rows)}"


def list_notes(opponent: Machine) -> list[Message]:
    # The guarantee of at most 50,000 answer states needs no check: an answer has at most n² states.
    size, limit = len(opponent.moves), PUZZLE.contest_size
    return [Message("epic-win.over_contest_limit", size=size, limit=limit)] if size > limit else []
