"""The requests that plan and start a job. `problem` is a `ProblemDescription` of rpc.ts."""

from typing import Any

from puzzlepad.rpc.hunt_job import HuntJob
from puzzlepad.rpc.job_problem import InputOrigin, JobProblem, ListedTest
from puzzlepad.rpc.job_registry import start_job
from puzzlepad.rpc.program_plans import ProgramPlan
from puzzlepad.rpc.puzzle_job_problem import PuzzleJobProblem
from puzzlepad.rpc.run_job import RunJob
from puzzlepad.rpc.serialization import Json
from puzzlepad.rpc.suite_job import SuiteJob


def plan_programs(
    problem: Json, input_text: str | None, is_test_list: bool = False
) -> list[ProgramPlan]:
    """`input_text` is None for a stress test and for a list of tests."""
    job_problem = _load_problem(**problem)
    if input_text is not None:
        job_problem.check_input(input_text)
    return job_problem.plan_programs(is_stress_test=input_text is None and not is_test_list)


def start_run(
    job_id: int,
    problem: Json,
    time_limit: float,
    input_text: str,
    input_origin: InputOrigin = "user",
) -> Json:
    return start_job(job_id, RunJob(_load_problem(**problem), input_text, time_limit, input_origin))


def start_tests(job_id: int, problem: Json, time_limit: float, tests: list[ListedTest]) -> Json:
    job_problem = _load_problem(**problem)
    judges = job_problem.create_test_judges(tests, time_limit)
    return start_job(job_id, SuiteJob(job_problem, judges, time_limit))


def start_hunt(
    job_id: int,
    problem: Json,
    time_limit: float,
    seconds: float,
    seed: int,
    saved_inputs: list[str],
    has_isolated_runs: bool,
) -> Json:
    job = HuntJob(
        _load_problem(**problem),
        seed,
        time_limit,
        seconds,
        saved_inputs=saved_inputs,
        has_isolated_runs=has_isolated_runs,
    )
    return start_job(job_id, job)


def _load_problem(kind: str, **fields: Any) -> JobProblem:
    if kind == "puzzle":
        return PuzzleJobProblem(**fields)
    # Imported here, so that a job on a puzzle page does not wait for puzzlepad.stress.
    from puzzlepad.rpc.package_job_problem import PackageJobProblem

    return PackageJobProblem(**fields)
