"""The Hunt job: its time budget, fresh interpreters and reported failures."""

from itertools import count

import pytest

import puzzlepad
from puzzlepad.rpc.hunt_job import HuntJob
from puzzlepad.rpc.puzzle_job_problem import PuzzleJobProblem
from tests.unit.rpc.fake_page import FakePage, describe_package, describe_puzzle, make_report


def solve_quartets(text, is_fresh=True):
    return make_report(stdout=puzzlepad.solve("quartets", text))


def hunt_quartets(solution, seconds=30):
    """Returns the FakePage after the job. The job's clock advances one second for each run."""
    page = FakePage({"solution": solution})
    problem = PuzzleJobProblem("quartets", None, "python", "")
    page.drive_job(HuntJob(problem, 1, 5, seconds, clock=lambda: len(page.runs)))
    return page


def test_correct_solution_passes_when_the_time_budget_expires():
    page = hunt_quartets(solve_quartets)
    assert 30 <= len(page.runs) < 34
    assert (page.failures, page.steps[-1]["isConclusive"]) == ([], True)
    assert f"{len(page.runs)} inputs" in page.summary


def test_zero_time_budget_still_judges_one_input():
    assert hunt_quartets(solve_quartets, seconds=0).steps[-1]["passedCount"] == 1


def test_search_periodically_requests_a_fresh_interpreter():
    page = hunt_quartets(solve_quartets, seconds=200)
    assert 5 <= page.interpreter_count <= len(page.steps) / 2


def test_solution_that_ignores_the_hash_seed_uses_one_interpreter():
    page = hunt_quartets(lambda text, _: solve_quartets(text) | {"is_seed_independent": True})
    assert hunt_quartets(solve_quartets).interpreter_count > page.interpreter_count == 1


@pytest.mark.parametrize("outcome", ["crashed", "timed_out"])
def test_interfering_runs_are_isolated_and_not_reported(outcome):
    page = hunt_quartets(
        lambda text, is_fresh: solve_quartets(text) if is_fresh else make_report(outcome)
    )
    assert page.failures == []
    assert "failed once, but passed when run again alone" in page.summary
    for step in page.steps[-10:-1]:
        assert (step["requests"][0]["isFresh"], step["batchSize"]) == (True, 1)


def test_failure_is_sent_only_when_it_changes_and_a_fresh_run_is_not_repeated():
    page = hunt_quartets(lambda *_: make_report("timed_out"))
    first_input, shrunk_input = (failure["input"] for failure in page.failures)
    assert len(shrunk_input) < len(first_input)
    assert [request["stdin"] for request, _ in page.runs].count(first_input) == 1


def test_flaky_failure_is_reported_with_a_failing_output_and_its_frequency():
    run_numbers = count(1)

    def solve_unreliably(text, _):
        extra_output = "unlucky\n" * (next(run_numbers) % 7 == 0)
        return make_report(stdout=puzzlepad.solve("quartets", text) + extra_output)

    page = hunt_quartets(solve_unreliably, seconds=200)
    failure = page.failures[-1]
    assert failure["verdict"]["status"] == "wrong"
    assert failure["run"]["stdout"] == puzzlepad.solve("quartets", failure["input"]) + "unlucky\n"
    assert "it happened again in" in page.summary


def test_unjudged_input_makes_the_result_inconclusive():
    text = puzzlepad.generate("save-the-world", size=1)
    passing_report = make_report(stdout=puzzlepad.solve("save-the-world", text))
    page = FakePage(
        {"solution": lambda stdin, _: passing_report if stdin == text else make_report("unjudged")}
    )
    problem = PuzzleJobProblem("save-the-world", None, "python", "")
    page.drive_job(HuntJob(problem, 1, 5, 2, saved_inputs=[text], clock=lambda: len(page.runs)))
    assert (page.steps[-1]["passedCount"], page.steps[-1]["isConclusive"]) == (1, False)
    assert "not judged" in page.summary


def test_syntax_error_is_reported_without_an_input():
    page = FakePage({"solution": lambda *_: make_report("crashed", cause="syntax", line=2)})
    failure = page.run_stress_test(describe_puzzle())
    assert (failure["verdict"]["status"], failure["input"]) == ("error", None)
    assert len(page.runs) == 1


def test_generator_crash_is_reported_at_its_own_line():
    traceback = (
        'Traceback (most recent call last):\n  File "solution.py", line 90, in run\n    run()\n'
        '  File "gen.py", line 3, in <module>\n    1 / 0\nZeroDivisionError: division by zero\n'
    )
    crash = make_report("crashed", cause="exception", stderr=traceback, line=90)
    page = FakePage({"gen.py": lambda *_: crash})
    failure = page.run_stress_test(describe_package({"gen.py": "pass"}))
    assert (failure["file"], failure["run"]["line"]) == ("gen.py", 3)
    assert "solution.py" not in failure["run"]["stderr"]
