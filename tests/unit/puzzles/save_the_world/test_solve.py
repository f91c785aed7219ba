from itertools import combinations
from random import Random

import pytest

import puzzlepad
from puzzlepad import library
from puzzlepad.puzzles.save_the_world import PUZZLE
from tests.unit.puzzles.save_the_world import oracle


def list_square_cells(radius):
    span = range(-radius, radius + 1)
    return [(x, y) for x in span for y in span if (x, y) != (0, 0)]


def assert_valid_and_optimal(text):
    output = puzzlepad.solve(PUZZLE.name, text)
    assert oracle.find_violations(text, output) == [], text
    assert sorted(map(len, output.split())) == oracle.compute_earliest_ticks(text), text


@pytest.mark.parametrize(("radius", "max_size"), [(1, 8), (2, 4), (4, 2), (15, 1)])
def test_solver_is_optimal_on_every_tiny_map(radius, max_size):
    for n in range(1, max_size + 1):
        for heroes in combinations(list_square_cells(radius), n):
            assert_valid_and_optimal(PUZZLE.write(heroes))


@pytest.mark.slow
def test_exhaustive_search_matches_solver_and_par():
    maps = [
        *combinations(list_square_cells(1), 3),
        *combinations(list_square_cells(2), 2),
        *combinations(list_square_cells(3), 1),
    ]
    # Three heroes on ring 2 are the slowest to search, so there is one such map.
    maps += [(*Random(seed).sample(list_square_cells(1), 2), (2, seed - 2)) for seed in range(5)]
    maps.append(((2, 1), (2, 0), (2, -1)))
    for heroes in maps:
        min_finish_tick = oracle.search_min_finish_tick(PUZZLE.write(heroes))
        assert max(map(len, PUZZLE.solve(heroes).split())) == min_finish_tick, heroes
        assert PUZZLE.play(heroes, [], 0).figure["par"] == min_finish_tick, heroes


@pytest.mark.parametrize("shape", PUZZLE.shapes)
def test_solver_is_optimal_on_generated_maps(shape):
    for seed, size in enumerate([*range(1, 41), 120, 500]):
        assert_valid_and_optimal(library.generate(PUZZLE.name, shape, size, seed))


def test_solver_is_optimal_on_full_square():
    assert_valid_and_optimal(PUZZLE.write(list_square_cells(15)))


def test_solver_is_optimal_at_coordinate_limits():
    corners = [(x, y) for x in (-1000, 1000) for y in (-1000, -999, 0, 999, 1000)]
    assert_valid_and_optimal(PUZZLE.write(corners))


def test_max_size_solution_is_accepted_at_lower_bound():
    text = library.generate(PUZZLE.name, "rim", 2000)
    verdict = puzzlepad.check(PUZZLE.name, text, puzzlepad.solve(PUZZLE.name, text))
    assert verdict.accepted
    assert verdict.reason.args == {"finish": 2999, "best": 2999}
