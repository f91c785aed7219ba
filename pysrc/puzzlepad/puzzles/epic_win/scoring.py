"""Exact wins out of 10^9 rounds, from each of the opponent's start states."""

from array import array
from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.epic_win.rules import BEATS, MAX_ANSWER_STATES, MOVES, ROUNDS, Machine
from puzzlepad.puzzles.epic_win.solve import Opponent

REQUIRED_WINS = ROUNDS // 100 * 99

_CHECKPOINT_INTERVAL = 32
# Covers every state pair within the contest's limits, so such inputs are always fully scored.
MAX_PLAYED_ROUNDS = PUZZLE.contest_size * MAX_ANSWER_STATES + PUZZLE.max_size * _CHECKPOINT_INTERVAL


class Scores(NamedTuple):
    """Results by start state. `wins` is truncated if scoring exceeded the round limit."""

    wins: list[int]
    rounds_to_identify: list[int] | None = None  # Known only for the statement's machine.

    @property
    def worst_start(self) -> int:
        """The start with minimum wins; ties go to maximum rounds to identify, then lowest index."""
        rounds = self.rounds_to_identify or [0] * len(self.wins)
        starts = range(len(self.wins))
        return min(starts, key=lambda start: (self.wins[start], -rounds[start]), default=0)

    def is_passing_start(self, start: int) -> bool:
        return self.wins[start] >= REQUIRED_WINS

    def is_epic(self, start_count: int) -> bool | None:
        """Return whether all starts pass, or None if none fails but some are unscored."""
        if not all(map(self.is_passing_start, range(len(self.wins)))):
            return False
        return True if len(self.wins) == start_count else None

    def to_rows(self) -> list[tuple[int, int | None, bool]]:
        """Return (wins, rounds to identify, whether it passes) for each scored start."""
        counts = self.rounds_to_identify
        return [
            (wins, counts[start] if counts else None, self.is_passing_start(start))
            for start, wins in enumerate(self.wins)
        ]


def score_answer(opponent: Opponent, answer: Machine, candidate_sets: list[int]) -> Scores:
    """Score `answer`, simulating only until one candidate remains: it wins every later round.

    Starts that have produced the same moves so far are simulated together, as one group.
    """
    size = len(opponent.moves)
    wins, rounds_to_identify = [0] * size, [0] * size
    successors = list(zip(*opponent.transitions, strict=True))
    groups = [(list(range(size)), tuple(range(size)), 0, 0, 0)]
    while groups:
        starts, their_states, our_state, round_count, non_win_count = groups.pop()
        if candidate_sets[our_state].bit_count() == 1:
            for start in starts:
                wins[start], rounds_to_identify[start] = ROUNDS - non_win_count, round_count
            continue
        x = answer.moves[our_state]
        their_next: tuple[int, ...] = itemgetter(*their_states)(successors[x])
        observed_moves = [
            m for m in MOVES if candidate_sets[our_state] & opponent.states_by_move[m]
        ]
        for m in observed_moves:
            group = starts, their_next
            if len(observed_moves) > 1:
                indices = [i for i, q in enumerate(their_states) if opponent.moves[q] == m]
                group = [starts[i] for i in indices], tuple(their_next[i] for i in indices)
            our_next = answer.transitions[our_state][m]
            groups.append((*group, our_next, round_count + 1, non_win_count + (x != BEATS[m])))
    return Scores(wins, rounds_to_identify)


def score_machine(opponent: Machine, player: Machine) -> Scores:
    """Score any `player` by cycle detection, simulating at most MAX_PLAYED_ROUNDS in total."""
    trace = _GameTrace(opponent, player)
    wins = []
    for start in range(len(opponent.moves)):
        position = trace.record_game(start, MAX_PLAYED_ROUNDS)
        if position is None:
            break
        wins.append(trace.count_wins_from(position))
    return Scores(wins)


class _GameTrace:
    """The games from all starts, concatenated. Each segment ends at an already visited state pair.

    Storing millions of pairs would exceed a phone's memory, so only every 32nd is a checkpoint. A
    game that joins an earlier game, or repeats itself, reaches a checkpoint within 32 rounds.
    """

    def __init__(self, opponent: Machine, player: Machine) -> None:
        self.opponent = opponent
        self.player = player
        self.win_prefix_sums = array("I", [0])  # Indexed by trace position.
        self.checkpoints: dict[int, int] = {}  # Encoded state pair -> trace position.
        self.segment_ends: list[int] = []  # The end position of each segment.
        self.resume_positions: list[int] = []  # Where each segment's game continues.

    def record_game(self, start: int, max_rounds: int) -> int | None:
        """Return the position of the first round from `start`, or None at `max_rounds`."""
        their_moves, their_transitions = self.opponent
        our_moves, our_transitions = self.player
        checkpoints, append, size = self.checkpoints, self.win_prefix_sums.append, len(their_moves)
        first_position, wins = len(self.win_prefix_sums) - 1, self.win_prefix_sums[-1]
        their_state, our_state = start, 0
        if start in checkpoints:
            return checkpoints[start]
        for position in range(first_position, max_rounds, _CHECKPOINT_INTERVAL):
            checkpoints[our_state * size + their_state] = position
            for _ in range(_CHECKPOINT_INTERVAL):
                x, m = our_moves[our_state], their_moves[their_state]
                if x == BEATS[m]:
                    wins += 1
                append(wins)
                their_state = their_transitions[their_state][x]
                our_state = our_transitions[our_state][m]
                if our_state * size + their_state in checkpoints:
                    self.segment_ends.append(len(self.win_prefix_sums) - 1)
                    self.resume_positions.append(checkpoints[our_state * size + their_state])
                    return first_position
        return None

    def count_wins_from(self, position: int) -> int:
        prefix_sums, remaining_rounds, wins = self.win_prefix_sums, ROUNDS, 0
        while True:
            segment = bisect_right(self.segment_ends, position)
            end, resume = self.segment_ends[segment], self.resume_positions[segment]
            if resume == position:
                period_count, remainder = divmod(remaining_rounds, end - position)
                wins += period_count * (prefix_sums[end] - prefix_sums[position])
                return wins + prefix_sums[position + remainder] - prefix_sums[position]
            remaining_rounds -= end - position
            wins += prefix_sums[end] - prefix_sums[position]
            position = resume
