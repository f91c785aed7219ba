"""Stress tests of the programs in contest/ under the contest's rule, on generated inputs only."""

from functools import partial

import pytest

import puzzlepad
from puzzlepad.hunt import Hunt
from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.input_order import count_rows
from tests.support.hunting import drive_hunt, run_function
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    CONTEST_PROGRAM_DIRECTORY,
    NAME,
    load_contest_solver,
)


def list_programs(kind):
    return sorted(path.stem for path in CONTEST_PROGRAM_DIRECTORY.glob(f"{kind}_*.py"))


def run_stress_test(name, rule, seed, max_runs):
    hunt = Hunt(PUZZLE.with_rule(rule), seed, time_limit=5, examples=False)
    drive_hunt(hunt, partial(run_function, load_contest_solver(name)), max_runs)
    return hunt


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", list_programs("wrong"))
@pytest.mark.slow
def test_wrong_program_fails_on_small_input_confirmed_by_oracle(name, seed):
    failure = run_stress_test(name, "contest", seed, max_runs=300).failure
    assert failure.judgement.status == "wrong"
    assert count_rows(failure.text) <= 6
    assert not puzzlepad.notes(NAME, failure.text)
    start = failure.judgement.reason.args["start"]
    assert oracle.count_wins(failure.text, failure.run.stdout, start, 10**9) < 990_000_000


@pytest.mark.parametrize("name", list_programs("right"))
@pytest.mark.slow
def test_alternative_solution_fails_only_exact_rule(name):
    hunt = run_stress_test(name, "contest", seed=0, max_runs=120)
    assert hunt.failure is None
    assert hunt.get_result().passed_count == 120
    assert hunt.problem.measure_size(hunt.get_result().largest_passed_input) == PUZZLE.contest_size
    assert len(hunt.get_result().passed_by_source) == len(PUZZLE.shapes)
    assert run_stress_test(name, "exact", seed=0, max_runs=120).failure.judgement.status == "wrong"
