"""Reruns the reported failure to find its source line, and its result without sanitizers.

That needs a symbolized stack trace and a second build, which are too slow for every run.
"""

from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.problem import Problem
from puzzlepad.execution import sanitizers
from puzzlepad.execution.driver import run_request
from puzzlepad.execution.pool import ProgramsByName
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.source_location import SourceLocation, find_error_location

SYMBOLIZATION_SECONDS = 20  # Added to the time limit of the run that prints a stack trace.


class Diagnosis(NamedTuple):
    failure: TestResult
    hints: list[Message]
    compiler_warnings: tuple[str, ...]


def diagnose_failure(
    problem: Problem, programs: ProgramsByName, failure: TestResult, time_limit: float
) -> Diagnosis:
    """Returns `failure` unchanged unless the solution has a checked build."""
    checked, max_output_bytes = programs[SOLUTION].executable, programs[SOLUTION].max_output_bytes
    if checked.build_unchecked is None:
        return Diagnosis(failure, [], checked.warnings)
    unchecked = checked.build_unchecked()
    if not (failure.run.is_repeatable or failure.run.fault):
        return Diagnosis(failure, [], unchecked.warnings)

    request = failure.request or RunRequest(SOLUTION, failure.text)
    traced_run = failure.run
    if failure.run.fault or failure.run.outcome == "crashed":
        traced_program = LocalProgram(checked, max_output_bytes, has_stack_traces=True)
        traced_run = run_request(traced_program, request, time_limit + SYMBOLIZATION_SECONDS)
    # A sanitizer aborts at the first fault, so only the unchecked build has a complete output.
    program = LocalProgram(
        unchecked, max_output_bytes, memory_limit=programs[SOLUTION].memory_limit
    )
    run = run_request(program, request, time_limit)

    if failure.run.fault:
        # A flaky fault may be absent from the traced run.
        stderr = traced_run.stderr if traced_run.fault else failure.run.stderr
        location = find_error_location(stderr, checked.source_files)
        run = run._replace(fault=_describe_fault_at(stderr, location))
        if result := _rejudge_failure(problem, programs, failure, run, time_limit):
            expected = failure.expected if result.expected is None else result.expected
            failure = result._replace(expected=expected, caveats=failure.caveats)
        return Diagnosis(failure, [], unchecked.warnings)
    hints = []
    if location := find_error_location(traced_run.stderr, checked.source_files):
        key = "stack_overflow" if sanitizers.is_stack_overflow(traced_run.stderr) else "stopped_at"
        hints.append(Message(f"cli.hint.{key}", location=str(location)))
    is_same = (run.outcome, run.stdout) == (failure.run.outcome, failure.run.stdout)
    result = None if is_same else _rejudge_failure(problem, programs, failure, run, time_limit)
    if result and result.judgement.status == "accepted":
        hints.append(Message("cli.hint.passes_unchecked"))
    return Diagnosis(failure, hints, unchecked.warnings)


def _rejudge_failure(
    problem: Problem,
    programs: ProgramsByName,
    failure: TestResult,
    solution_run: Run,
    time_limit: float,
) -> TestResult | None:
    """Judges the test case of `failure` again, with `solution_run` as the solution's run."""
    work = problem.judge_case(failure.case)
    try:
        request = next(work)
        while True:
            if request.program == SOLUTION:
                run = solution_run
            else:
                run = run_request(
                    programs[request.program], request, request.time_limit or time_limit
                )
            request = work.send(run)
    except StopIteration as stop:
        result: TestResult | None = stop.value
        return result


def _describe_fault_at(stderr: str, location: SourceLocation | None) -> Message:
    fault = sanitizers.describe_fault(stderr)
    if location:
        return Message("cli.fault", location=str(location), fault=fault)
    return Message("faults.at_unknown_line", what=fault)
