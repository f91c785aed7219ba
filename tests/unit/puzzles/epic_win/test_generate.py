"""Each shape produces its intended edge case, and every shrink candidate is strictly smaller."""

from itertools import combinations
from math import inf

import pytest

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import NAME, generate_inputs

parametrize_seed = pytest.mark.parametrize("seed", range(4))


def analyze_shape(shape, size, seed):
    text = puzzlepad.generate(NAME, shape, size, seed)
    move, transitions = oracle.parse_machine(text)
    return (
        move,
        transitions,
        oracle.compute_distances(move, transitions),
        [row[0] for row in oracle.build_answer_rows(text)],
    )


def count_setback_answer_states(size, seed):
    return int(puzzlepad.solve(NAME, puzzlepad.generate(NAME, "setback", size, seed)).split()[0])


@parametrize_seed
def test_setback_has_a_large_answer(seed):
    assert count_setback_answer_states(100, seed) > 2400


def test_setback_answer_stays_within_state_limit():
    assert 40_000 < count_setback_answer_states(PUZZLE.max_size, 0) <= 50_000


@parametrize_seed
def test_corridor_selects_pair_at_max_distance(seed):
    _, _, e, sets = analyze_shape("corridor", 12, seed)
    assert (1, 2) in sets
    assert e[1][2] == 11


@parametrize_seed
def test_dead_end_pair_has_only_infinite_successor_distances(seed):
    _, transitions, e, _ = analyze_shape("dead-end", 8, seed)
    assert e[1][2] == 1
    assert all(e[transitions[1][x]][transitions[2][x]] == inf for x in "RPS")


@parametrize_seed
@pytest.mark.parametrize("shape", ["clones", "twins"])
def test_shape_contains_equivalent_states(shape, seed):
    move, _, e, _ = analyze_shape(shape, 9, seed)
    assert any(e[a][b] == inf for a, b in combinations(move, 2))


@parametrize_seed
def test_one_move_reduces_initial_set(seed):
    assert analyze_shape("one-move", 6, seed)[3][0] == (1,)


@pytest.mark.parametrize("first_move", "RPS")
def test_rings_exceed_state_limit_without_set_reduction(first_move):
    move, transitions = oracle.parse_machine(puzzlepad.generate(NAME, "rings", 82, 0))

    def count_reachable_sets(observed_move):
        visited, states = (
            set(),
            frozenset(transitions[q][first_move] for q in move if move[q] == observed_move),
        )
        while states and states not in visited and len(visited) <= 50_000:
            visited.add(states)
            x = oracle.BEATS[move[min(states)]]
            states = frozenset(transitions[q][x] for q in states)
        return len(visited)

    assert any(count_reachable_sets(observed_move) > 50_000 for observed_move in "RPS")


def test_shrink_candidates_are_valid_and_smaller():
    def get_sort_key(machine):
        return len(machine.moves), sum(machine.moves) + sum(map(sum, machine.transitions))

    for text in generate_inputs([1, 2, 7, 18]):
        machine = PUZZLE.parse(text)
        for candidate in PUZZLE.shrink(machine):
            assert get_sort_key(PUZZLE.parse(PUZZLE.write(candidate))) < get_sort_key(machine)
