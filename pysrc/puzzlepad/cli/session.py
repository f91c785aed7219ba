"""The steps that `hunt` and `stress` share: driving the engine, and diagnosing the failure."""

import signal
from collections.abc import Callable
from typing import NamedTuple

from puzzlepad.cli import exit_codes
from puzzlepad.cli.diagnosis import diagnose_failure
from puzzlepad.cli.progress import ProgressLine
from puzzlepad.cli.streams import print_notes, print_stderr
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION
from puzzlepad.engine import summary
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.engine.result import StressTestResult
from puzzlepad.execution.driver import count_cores, drive_engine
from puzzlepad.execution.pool import ProgramsByName


class SessionResult(NamedTuple):
    seed: int
    result: StressTestResult  # `result.failure` is the diagnosed failure.
    summary: list[Message]
    details: list[Message]  # How the failure was found and shrunk.
    exit_code: int
    hints: list[Message]
    compiler_warnings: tuple[str, ...]


def run_stress_session(
    engine: StressTestEngine,
    programs: ProgramsByName,
    phase_seconds: float,
    lang: str,
    check_cancelled: Callable[[], object] = bool,
) -> SessionResult:
    """`check_cancelled` is called between runs, and may raise to abandon the stress test."""
    header = Message("cli.starting", seconds=phase_seconds, cores=count_cores(), seed=engine.seed)
    print_stderr(header.render(lang))
    progress = ProgressLine(
        lambda: summary.describe_progress(engine.problem, engine.get_result()), lang
    )

    def on_tick() -> None:
        check_cancelled()
        progress.print_if_due()

    try:
        stop_signal, hints, unchecked_run_count = drive_engine(
            engine, programs, phase_seconds, on_tick
        )
    finally:
        progress.clear_line()

    if unchecked_run_count:
        print_notes([Message("cli.unchecked_runs", n=unchecked_run_count)], lang)
    warnings = programs[SOLUTION].executable.warnings
    result = engine.get_result()
    summary_lines = summary.summarize_result(engine.problem, result)
    details = summary.list_details(engine.problem, result)
    if result.failure and stop_signal in (0, signal.SIGINT):
        try:
            failure, diagnosis_hints, warnings = diagnose_failure(
                engine.problem, programs, result.failure, engine.time_limit
            )
            result = result._replace(failure=failure)
            hints = [*diagnosis_hints, *hints]
        except KeyboardInterrupt:
            stop_signal = signal.SIGINT
        except InputError as error:  # A build or a helper program failed; the failure still holds.
            print_notes([error.message], lang)
    exit_code = _get_exit_code(result, stop_signal)
    return SessionResult(engine.seed, result, summary_lines, details, exit_code, hints, warnings)


def _get_exit_code(result: StressTestResult, stop_signal: int) -> int:
    if stop_signal:
        return exit_codes.SIGNAL_BASE + stop_signal
    if not result.is_conclusive:
        return exit_codes.ERROR
    return exit_codes.FAILURE if result.failure else exit_codes.SUCCESS
