"""Cycle detection. Both machines are finite, so every game is eventually periodic."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlepad.puzzles.epic_win.rules import BEATS, Machine


class Cycle(NamedTuple):
    first: int  # The number of its first round, from 1.
    length: int
    wins: int  # Per period.


def iterate_state_pairs(
    opponent: Machine, player: Machine, start: int
) -> Iterator[tuple[int, int]]:
    """Yield (opponent's state, player's state) for each round from `start`, indefinitely."""
    (their_moves, their_transitions), (our_moves, our_transitions) = opponent, player
    their_state, our_state = start, 0
    while True:
        yield their_state, our_state
        x, m = our_moves[our_state], their_moves[their_state]
        their_state, our_state = their_transitions[their_state][x], our_transitions[our_state][m]


def find_cycle(opponent: Machine, player: Machine, start: int) -> Cycle:
    """Simulate until a state pair repeats, then again to find that pair's first occurrence."""
    size = len(opponent.moves)
    winning_moves = [BEATS[m] for m in opponent.moves]
    visited = bytearray(size * len(player.moves))
    round_count = wins = 0
    for their_state, our_state in iterate_state_pairs(opponent, player, start):
        if visited[our_state * size + their_state]:
            break
        visited[our_state * size + their_state] = 1
        round_count += 1
        wins += player.moves[our_state] == winning_moves[their_state]
    entry, prefix_length = (their_state, our_state), 0
    for their_state, our_state in iterate_state_pairs(opponent, player, start):
        if (their_state, our_state) == entry:
            break
        prefix_length += 1
        wins -= player.moves[our_state] == winning_moves[their_state]
    return Cycle(prefix_length + 1, round_count - prefix_length, wins)
