"""Builds a problem's programs, and judges the solution on its tests and remembered failures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli import exit_codes
from puzzlepad.cli.progress import ProgressLine
from puzzlepad.cli.streams import print_notes, print_stderr
from puzzlepad.cli.stress.building import build_programs
from puzzlepad.cli.stress.history import FailureHistory, is_from_spec
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.core.errors import InputError
from puzzlepad.core.judgements import VerdictCode
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION
from puzzlepad.engine.cases import HelperProgramError, TestResult
from puzzlepad.engine.suite import SuiteRunner, TestOutcome
from puzzlepad.execution.pool import ProgramsByName
from puzzlepad.execution.suite_driver import drive_suite
from puzzlepad.stress.package.layout import get_natural_key
from puzzlepad.stress.package.model import FixedTest
from puzzlepad.stress.problem import StressProblem


class TestRow(NamedTuple):
    name: Message | str
    outcome: TestOutcome
    stored_path: Path | None = None  # Set for a remembered failure.

    @property
    def result(self) -> TestResult | None:
        return self.outcome if isinstance(self.outcome, TestResult) else None

    @property
    def verdict(self) -> VerdictCode | None:
        """None if the solution finished, and there was nothing to compare its output with."""
        return self.result.verdict_code if self.result else "ERROR"

    @property
    def is_failure(self) -> bool:
        return self.verdict not in ("AC", "ERROR", None)

    @property
    def is_blamed(self) -> bool:
        return self.is_failure and self.verdict != "DIFFERS"

    def render_name(self, lang: str) -> str:
        return self.name if isinstance(self.name, str) else self.name.render(lang)


class SuiteResult(NamedTuple):
    rows: list[TestRow]  # The tests in natural order, and then the remembered failures.
    unfinished_count: int  # The tests that have no row, because of `stop_signal`.
    stop_signal: int
    problem: StressProblem
    programs: ProgramsByName

    @property
    def verdict(self) -> VerdictCode:
        """The first failure's verdict. Only a complete run that compared an output is "AC"."""
        if failed := [row.verdict for row in self.rows if row.is_failure]:
            return failed[0] or "ERROR"
        verdicts = {row.verdict for row in self.rows}
        is_pass = "AC" in verdicts and "ERROR" not in verdicts and not self.unfinished_count
        return "AC" if is_pass else "ERROR"

    @property
    def exit_code(self) -> int:
        if self.stop_signal:
            return exit_codes.SIGNAL_BASE + self.stop_signal
        codes = {"AC": exit_codes.SUCCESS, "ERROR": exit_codes.ERROR}
        return codes.get(self.verdict, exit_codes.FAILURE)


def judge_suite(
    options: StressOptions,
    loaded: LoadedProblem,
    history: FailureHistory,
    check_cancelled: Callable[[], object] = bool,
) -> SuiteResult:
    """`check_cancelled` is called between steps, and may raise to abandon the run."""
    lang, tests = options.lang, loaded.package.tests
    loaded = _remove_unused_programs(loaded, has_remembered=bool(history.failures))
    print_stderr(Message("cli.building", path=loaded.program_paths.solution.name).render(lang))
    programs = build_programs(loaded, is_suite=True, is_watching=options.is_watching)
    print_notes(programs[SOLUTION].executable.notes, lang)
    check_cancelled()

    problem = StressProblem(loaded.package, loaded.time_limit, has_checks=loaded.has_checks)
    remembered = [
        FixedTest(
            name_counterexample(index).render(lang),
            failure.text,
            is_generated=is_from_spec(failure),
        )
        for index, failure in enumerate(history.failures)
    ]
    queue = [*reversed(remembered), *history.sort_tests(tests)]
    runner = SuiteRunner([partial(problem.judge_test, test) for test in queue])
    progress = ProgressLine(partial(_describe_progress, queue, runner), lang)

    def on_tick() -> None:
        check_cancelled()
        progress.print_if_due()

    try:
        stop_signal = drive_suite(runner, programs, loaded.time_limit, on_tick)
    finally:
        progress.clear_line()

    outcomes = dict(zip(queue, runner.outcomes, strict=True))
    rows = [TestRow(test.name, outcome) for test in tests if (outcome := outcomes[test])]
    rows += (TestRow(file.path, InputError(file.cause)) for file in loaded.package.unreadable_tests)
    rows.sort(key=lambda row: get_natural_key(str(row.name).casefold()))
    if not stop_signal:
        history.record_failed_tests(
            row.result.text for row in rows if row.result and row.is_failure
        )
    has_helper_error = any(isinstance(row.outcome, HelperProgramError) for row in rows)
    for index, (test, failure) in enumerate(zip(remembered, history.failures, strict=True)):
        if (outcome := outcomes[test]) and test.name not in problem.judge.rejected_tests:
            row = TestRow(name_counterexample(index), outcome, failure.path)
            # The reference may be wrong, or be left from another problem along with this input.
            if has_helper_error and row.is_failure:
                row = row._replace(outcome=InputError(Message("cli.test.unreliable_helper")))
            # The solution may still print the same wrong answer, so the suite must not pass.
            elif row.verdict is None and failure.context.reference:
                row = row._replace(outcome=InputError(Message("cli.test.missing_reference")))
            rows.append(row)
    return SuiteResult(rows, runner.outcomes.count(None), stop_signal, problem, programs)


def name_counterexample(index: int) -> Message:
    return Message("cli.test.counterexample", number=index + 1)


def _remove_unused_programs(loaded: LoadedProblem, *, has_remembered: bool) -> LoadedProblem:
    """Removes the generators and, if every test has an answer, the reference.

    An unfinished brute force then cannot prevent the samples from running.
    """
    package, paths = loaded.package.remove_generators(), loaded.program_paths
    if not has_remembered and all(test.answer is not None for test in package.tests):
        without_reference = paths._replace(reference=None)
        # A program's name depends on whether another program has the same file name.
        if all(
            without_reference.get_program_name(path) == paths.get_program_name(path)
            for path in without_reference.helpers
        ):
            package, paths = package._replace(reference=None), without_reference
    return loaded._replace(package=package, program_paths=paths)


def _describe_progress(tests: list[FixedTest], runner: SuiteRunner) -> Message:
    outcomes = zip(tests, runner.outcomes, strict=True)
    rows = [TestRow(test.name, outcome) for test, outcome in outcomes if outcome]
    counts = {"n": len(rows), "total": len(tests)}
    if failed := next((row for row in rows if row.is_failure), None):
        return Message(
            "cli.test.progress_failed", **counts, name=failed.name, verdict=failed.verdict
        )
    return Message("cli.test.progress", **counts)
