"""Generated inputs alone expose each program in a puzzle's wrong/ directory."""

import runpy
import sys
from functools import cache, partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import pytest

import puzzlepad
from puzzlepad.hunt import Hunt
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.input_order import count_rows
from tests.support.hunting import drive_hunt, run_function

SEEDS = range(4)
MAX_RUNS = 200
MAX_ROWS = 20

PUZZLES = registry.list_puzzles()
every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)


def list_wrong_programs(puzzle):
    return sorted((Path(__file__).parent / puzzle.package_name).glob("wrong/[!_]*.py"))


@cache
def load_program(path):
    """Runs `path` with its directory on sys.path, then unloads its siblings, whose names other
    puzzles may reuse.
    """
    with patch("sys.path", [str(path.parent), *sys.path]):
        program = runpy.run_path(str(path))
    for sibling in path.parent.glob("*.py"):
        sys.modules.pop(sibling.stem, None)
    return program


def run_hunt(puzzle, solve, seed, enough_rows=0):
    """Returns the finished hunt, and every input that it tried."""
    hunt = Hunt(puzzle, seed, time_limit=5, examples=False)

    def run_solution(text):
        # Showing that a large input can shrink no further takes hundreds of slow runs.
        if hunt.failure and count_rows(hunt.failure.text) <= enough_rows:
            hunt.expire_phase()
        return run_function(solve, text)

    return hunt, [text for text, _ in drive_hunt(hunt, run_solution, MAX_RUNS)]


@cache
def run_hunts(puzzle, path):
    solve, required_rows = load_program(path)["solve"], load_program(path).get("NEEDS_ROWS", 0)
    return [
        run_hunt(puzzle, solve, seed, required_rows)
        for seed in (SEEDS[:2] if required_rows else SEEDS)
    ]


@pytest.mark.parametrize(
    ("puzzle", "path"),
    [
        pytest.param(puzzle, path, id=f"{puzzle.name}/{path.stem}")
        for puzzle in PUZZLES
        for path in list_wrong_programs(puzzle)
    ],
)
@pytest.mark.slow
def test_wrong_program_fails_on_a_small_valid_input(puzzle, path):
    program = load_program(path)
    for hunt, tried in run_hunts(puzzle, path):
        assert hunt.failure, f"still passing after {MAX_RUNS} runs"
        assert hunt.failure.judgement.status == program["VERDICT"]
        assert count_rows(hunt.failure.text) <= program.get("NEEDS_ROWS", MAX_ROWS)
        assert not any(puzzlepad.notes(puzzle.name, text) for text in tried)


@every_puzzle
@pytest.mark.slow
def test_median_shrunk_input_has_at_most_six_rows(puzzle):
    paths = list_wrong_programs(puzzle)
    assert len(paths) >= 6
    assert (
        median(
            count_rows(hunt.failure.text) for path in paths for hunt, _ in run_hunts(puzzle, path)
        )
        <= 6
    )


@every_puzzle
@pytest.mark.slow
def test_a_right_program_passes_every_shape_up_to_full_size(puzzle):
    hunt, tried = run_hunt(puzzle, partial(puzzlepad.solve, puzzle.name), seed=0)
    assert hunt.failure is None
    sources = len(puzzle.shapes) + puzzle.has_corners
    assert (len(hunt.get_result().passed_by_source), hunt.get_result().passed_count) == (
        sources,
        MAX_RUNS,
    )
    assert hunt.problem.measure_size(hunt.get_result().largest_passed_input) == puzzle.contest_size
    assert not any(puzzlepad.notes(puzzle.name, text) for text in tried)
