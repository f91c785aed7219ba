"""Simulates a game round by round, tracking the candidates for the opponent's state."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlepad.puzzles.epic_win.cycle import iterate_state_pairs
from puzzlepad.puzzles.epic_win.difference import Difference
from puzzlepad.puzzles.epic_win.rules import MOVES, Machine
from puzzlepad.puzzles.epic_win.solve import Opponent, get_min_state


class SearchRound(NamedTuple):
    their_state: int
    our_state: int
    m: int  # The opponent's move.
    x: int
    candidates: int  # Before the round.
    survivors: int  # The candidates that play m.
    successors: int  # The survivors' next states.
    remaining: int  # `successors` after reduction: the next round's candidates.


def iterate_rounds(opponent: Opponent, player: Machine, start: int) -> Iterator[SearchRound]:
    """Yield rounds indefinitely. Candidates depend only on the moves, so any `player` works."""
    their_state, our_state, candidates = start, 0, opponent.reduce_candidates(opponent.all_states)
    while True:
        m, x = opponent.moves[their_state], player.moves[our_state]
        survivors = candidates & opponent.states_by_move[m]
        successors = opponent.advance_states(survivors, x)
        remaining = opponent.reduce_candidates(successors)
        yield SearchRound(
            their_state, our_state, m, x, candidates, survivors, successors, remaining
        )
        their_state = opponent.transitions[their_state][x]
        our_state = player.transitions[our_state][m]
        candidates = remaining


def find_start_taking_transition(
    opponent: Opponent, player: Machine, state: int, observed_move: int
) -> int | None:
    """Return the first start from which `player` sees `observed_move` in `state`, or None."""
    machine, size = Machine(opponent.moves, opponent.transitions), len(opponent.moves)
    # Shared by all starts: after a visited state pair, a game repeats an earlier one.
    visited = bytearray(size * len(player.moves))
    for start in range(size):
        for their_state, our_state in iterate_state_pairs(machine, player, start):
            if our_state == state and opponent.moves[their_state] == observed_move:
                return start
            if visited[our_state * size + their_state]:
                break
            visited[our_state * size + their_state] = 1
    return None


def find_start_reaching_difference(
    opponent: Opponent, answer: Machine, candidate_sets: list[int], difference: Difference
) -> int:
    """Return a start whose game reaches `difference` and, if possible, takes its transition.

    The search follows the answer's BFS tree back to the root. Those transitions leave earlier
    states, in which the two machines match.
    """
    bfs_parents: dict[int, tuple[int, int]] = {}
    for state in range(difference.state):
        for m in MOVES:
            bfs_parents.setdefault(answer.transitions[state][m], (state, m))
    predecessors = [[0] * len(opponent.moves) for _ in MOVES]
    for q, row in enumerate(opponent.transitions):
        for x in MOVES:
            predecessors[x][row[x]] |= 1 << q

    our_state = difference.state
    matching_candidates = (
        0
        if difference.observed_move is None
        else candidate_sets[our_state] & opponent.states_by_move[difference.observed_move]
    )
    their_state = get_min_state(matching_candidates or candidate_sets[our_state])
    while our_state:
        our_state, m = bfs_parents[our_state]
        their_state = get_min_state(
            candidate_sets[our_state]
            & opponent.states_by_move[m]
            & predecessors[answer.moves[our_state]][their_state]
        )
    return their_state
