"""Judging a list of tests, with a driver whose programs are functions."""

from functools import partial

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run
from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.engine.suite import SuiteRunner
from puzzlepad.stress.package.model import FixedTest, ProblemPackage
from puzzlepad.stress.problem import StressProblem


def run_suite(tests, programs, batch_size=3, **roles):
    """Returns the outcomes and the batches. Each batch is recorded in reverse order."""
    problem = StressProblem(ProblemPackage("sol.py", tests=tuple(tests), **roles), 5)
    runner = SuiteRunner([partial(problem.judge_test, test) for test in tests])
    batches = []
    while not runner.done:
        batches.append(runner.get_requests(batch_size))
        for request in reversed(batches[-1]):
            runner.record_run(request, programs[request.program](request))
    return runner.outcomes, batches


def make_tests(count, answer="ok\n"):
    return [FixedTest(f"{index}.in", f"{index}\n", answer) for index in range(count)]


def list_codes(outcomes):
    return [outcome.verdict_code for outcome in outcomes]


@pytest.mark.parametrize("batch_size", [1, 3, 100])
def test_every_test_gets_its_verdict_code(batch_size):
    runs = {
        "WA": Run("finished", "no\n"),
        "AC": Run("finished", "ok\n"),
        "RE": Run("crashed"),
        "TLE": Run("timed_out"),
        "MLE": Run("out_of_memory"),
        "OLE": Run("output_limit_exceeded"),
        "UB": Run("finished", "ok\n", fault=Message("faults.other", report="overflow")),
        "ERROR": Run("unsupported"),
    }
    programs = {SOLUTION: lambda request: list(runs.values())[int(request.stdin)]}
    outcomes, _ = run_suite(make_tests(len(runs)), programs, batch_size)
    assert list_codes(outcomes) == list(runs)


def test_empty_list_is_done():
    assert run_suite([], {}) == ([], [])


def test_output_with_nothing_to_compare_is_not_accepted():
    programs = {SOLUTION: lambda _: Run("finished", "1\n", has_read_stdin=True)}
    outcomes, _ = run_suite(make_tests(1, answer=None), programs)
    assert list_codes(outcomes) == [None]


@pytest.mark.parametrize("disturbed", [Run("timed_out"), Run("finished", "no\n", is_reused=True)])
def test_failure_that_another_run_may_have_caused_is_rerun_alone(disturbed):
    def run_solution(request):
        return Run("finished", "ok\n") if request.is_isolated else disturbed

    outcomes, batches = run_suite(make_tests(3), {SOLUTION: run_solution})
    assert list_codes(outcomes) == ["AC"] * 3
    assert list(map(len, batches)) == [3, 1, 1, 1]


def test_confirmation_repeats_only_the_disturbed_runs():
    def run_reference(request):
        stdout = "ok\n" if request.is_isolated else "stale\n"
        return Run("finished", stdout, is_reused=not request.is_isolated, has_read_stdin=True)

    programs = {SOLUTION: lambda _: Run("finished", "ok\n"), "brute.py": run_reference}
    outcomes, batches = run_suite(make_tests(1, answer=None), programs, reference="brute.py")
    assert list_codes(outcomes) == ["AC"]
    assert [request.program for [request] in batches].count(SOLUTION) == 1


def test_invalid_input_and_helper_error_affect_only_their_own_tests():
    def run_validator(request):
        is_valid = request.stdin != "0\n"
        return Run("finished") if is_valid else Run("crashed", stderr="n is 0\n", status=1)

    def run_reference(request):
        is_crash = request.stdin == "1\n"
        return Run("crashed") if is_crash else Run("finished", "ok\n", has_read_stdin=True)

    programs = {
        SOLUTION: lambda _: Run("finished", "ok\n"),
        "validator.py": run_validator,
        "brute.py": run_reference,
    }
    roles = {"validator": "validator.py", "reference": "brute.py"}
    (invalid, failed, passed), _ = run_suite(make_tests(3, answer=None), programs, **roles)
    assert (type(invalid), "n is 0" in str(invalid)) == (InputError, True)
    assert (isinstance(failed, HelperProgramError), failed.program) == (True, "brute.py")
    assert passed.verdict_code == "AC"


def test_truncated_input_does_not_affect_a_later_failure():
    def run_reference(request):
        is_padded = request.stdin.startswith("0") and request.stdin != "0\n"
        return Run("finished", "padded\n" if is_padded else "ok\n", has_read_stdin=True)

    programs = {SOLUTION: lambda _: Run("finished", "no\n"), "brute.cpp": run_reference}
    (truncated, wrong), _ = run_suite(
        make_tests(2, answer=None), programs, batch_size=1, reference="brute.cpp"
    )
    assert "ends too soon" in str(truncated)
    assert wrong.verdict_code == "WA"
