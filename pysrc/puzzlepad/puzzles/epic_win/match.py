"""The state of a user's game: the hidden start, the candidates, and move validation.

    R P S   play a round, and eliminate the candidates that it rules out automatically
    r p s   play a round, and leave those eliminations pending
    x3      eliminate state 3
    x       eliminate all pending candidates

The other candidates advance to their next states once no elimination is pending.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win.explain import MAX_DRAWN_STATES
from puzzlepad.puzzles.epic_win.formatting import MOVE_NAMES
from puzzlepad.puzzles.epic_win.rules import BEATS, MOVE_BY_LETTER, Machine
from puzzlepad.puzzles.epic_win.scoring import score_answer
from puzzlepad.puzzles.epic_win.solve import Opponent, build_answer
from puzzlepad.puzzles.gameplay import InvalidMoveError

REQUIRED_STREAK = 3  # Only wins against an identified opponent count.

_MOVE_PATTERN = re.compile(r"([RPSrps])|x([1-9][0-9]{0,3})?")


class MatchRound(NamedTuple):
    x: int  # The player's move.
    m: int  # The opponent's move.
    candidates_before: int  # Not reduced: the player sees equivalent states separately.


class Match:
    def __init__(self, machine: Machine, moves: Sequence[str], seed: int) -> None:
        size = len(machine.moves)
        if size > MAX_DRAWN_STATES:
            raise InputError(Message("epic-win.play.too_large", size=size, limit=MAX_DRAWN_STATES))
        self.opponent, starts = _analyze_opponent(
            tuple(machine.moves), tuple(map(tuple, machine.transitions))
        )
        self.start, rounds_to_identify = starts[seed % len(starts)]
        self.par = rounds_to_identify + REQUIRED_STREAK
        self.their_state = self.start
        self.candidates = self.opponent.all_states
        self.pending_eliminations = 0  # Ruled out by the last round, but still in `candidates`.
        self.rounds: list[MatchRound] = []
        self.streak = 0
        for move in moves:
            self._apply_move(move)

    @property
    def is_won(self) -> bool:
        return self.streak == REQUIRED_STREAK

    @property
    def is_identified(self) -> bool:
        return self.opponent.reduce_candidates(self.candidates).bit_count() == 1

    def _apply_move(self, move: str) -> None:
        parsed_move = _MOVE_PATTERN.fullmatch(move)
        if not parsed_move:
            raise _create_move_error("unknown")
        if self.is_won:
            raise _create_move_error("over")
        letter, number = parsed_move.groups()
        if letter:
            self._play_round(MOVE_BY_LETTER[letter.upper()])
            if letter.isupper():
                self.candidates ^= self.pending_eliminations
                self.pending_eliminations = 0
        else:
            self._eliminate_candidates(int(number) - 1 if number else None)
        if not self.pending_eliminations:
            self.candidates = self.opponent.advance_states(self.candidates, self.rounds[-1].x)

    def _play_round(self, x: int) -> None:
        if self.pending_eliminations:
            raise _create_move_error("elimination_pending", m=MOVE_NAMES[self.rounds[-1].m])
        m = self.opponent.moves[self.their_state]
        self.streak = self.streak + 1 if x == BEATS[m] and self.is_identified else 0
        self.rounds.append(MatchRound(x, m, self.candidates))
        self.pending_eliminations = self.candidates & ~self.opponent.states_by_move[m]
        self.their_state = self.opponent.transitions[self.their_state][x]

    def _eliminate_candidates(self, state: int | None) -> None:
        """Eliminate `state`, or every pending candidate if `state` is None.

        Errors depend only on the observed moves, so they cannot leak the opponent's state.
        """
        if not self.pending_eliminations:
            raise _create_move_error("nothing_to_eliminate")
        eliminated = self.pending_eliminations if state is None else 1 << state
        if state is not None and not eliminated & self.pending_eliminations:
            key = "still_possible" if eliminated & self.candidates else "no_candidate"
            raise _create_move_error(key, state=state + 1, m=MOVE_NAMES[self.rounds[-1].m])
        self.candidates ^= eliminated
        self.pending_eliminations ^= eliminated


def _create_move_error(key: str, **args: object) -> InvalidMoveError:
    return InvalidMoveError(Message(f"epic-win.move_error.{key}", **args))


@lru_cache(maxsize=8)
def _analyze_opponent(
    moves: tuple[int, ...], transitions: tuple[tuple[int, ...], ...]
) -> tuple[Opponent, list[tuple[int, int]]]:
    """Return the opponent and its playable (start, rounds to identify) pairs, hardest first.

    A start is playable if identifying it takes more than half the maximum number of rounds. Unless
    all states are equivalent there are at least two, since a start is unidentified only while
    another start produces the same moves.
    """
    opponent = Opponent(Machine(moves, transitions))
    rounds = score_answer(opponent, *build_answer(opponent)).rounds_to_identify or []
    min_rounds = min(max(rounds), max(rounds) // 2 + 1)
    starts = [(start, count) for start, count in enumerate(rounds) if count >= min_rounds]
    return opponent, sorted(starts, key=lambda start: -start[1])
