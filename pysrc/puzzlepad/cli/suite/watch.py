"""`puzzlepad test --watch`: reruns the tests after each save, and then stress-tests."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock

from puzzlepad.cli import exit_codes
from puzzlepad.cli.defaults import choose_seed
from puzzlepad.cli.report import render_lines
from puzzlepad.cli.session import SessionResult, run_stress_session
from puzzlepad.cli.streams import can_use_ansi, print_error, print_stderr, write_stdout
from puzzlepad.cli.stress.building import build_programs
from puzzlepad.cli.stress.command import create_engine, report_helper_error
from puzzlepad.cli.stress.history import FailureHistory
from puzzlepad.cli.stress.inference import add_inferred_spec
from puzzlepad.cli.stress.loading import LoadedProblem, load_problem
from puzzlepad.cli.stress.options import StressOptions
from puzzlepad.cli.stress.watched_paths import list_watched_paths
from puzzlepad.cli.suite.command import describe_missing_tests, has_tests, prepare_suite
from puzzlepad.cli.suite.details import DetailFormatter
from puzzlepad.cli.suite.judging import TestRow, judge_suite, name_counterexample
from puzzlepad.cli.suite.report import LINE_LIMITS, print_suite
from puzzlepad.cli.suite.watcher import FileWatcher
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION
from puzzlepad.execution.file_io import describe_os_error
from puzzlepad.execution.toolchains.tools import cancel_event

WAIT_SECONDS = 0.2  # On Windows, Ctrl+C does not interrupt a wait.
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def watch_tests(options: StressOptions) -> int:
    """Returns only when a signal stops it."""
    return _WatchSession(options).run_rounds()


class _WatchSession:
    """A change cancels a round by KeyboardInterrupt, as `cancel_event` cancels a build."""

    def __init__(self, options: StressOptions) -> None:
        self._options = options
        self._seed = options.seed
        self._change_event = Event()
        self._lock = Lock()  # Keeps `cancel_event` from being set without `_change_event`.
        self._watcher = FileWatcher(_list_option_paths(options), self._cancel_round)

    def run_rounds(self) -> int:
        try:
            with self._watcher:
                while (exit_code := self._run_until_change()) is None:
                    if error := self._watcher.error:
                        raise error
                return exit_code
        finally:
            cancel_event.clear()

    def _run_until_change(self) -> int | None:
        """Returns None after a change, or the exit status after a signal."""
        with self._lock:
            self._change_event.clear()
            cancel_event.clear()
        lang = self._options.lang
        write_stdout(_CLEAR_SCREEN if can_use_ansi() else f"--- {time.strftime('%H:%M:%S')} ---\n")
        try:
            try:
                if (exit_code := self._run_round()) > exit_codes.SIGNAL_BASE:
                    return exit_code
            except InputError as error:
                print_error(error, lang)
            except FileNotFoundError as error:  # An editor is replacing the file.
                print_error(Message("cli.system_error", cause=describe_os_error(error)), lang)
            self._check_cancelled()
            print_stderr(Message("cli.watch.waiting").render(lang))
            while not self._change_event.wait(WAIT_SECONDS):
                pass
        except KeyboardInterrupt:
            with self._lock:
                if not self._change_event.is_set():
                    raise
        return None

    def _run_round(self) -> int:
        options, read_time_ns = self._options, time.time_ns()
        loaded = load_problem(options, is_suite=True)
        self._watcher.add_paths(list_watched_paths(loaded), read_time_ns)
        loaded, history = prepare_suite(loaded, options)
        self._options = options._replace(
            should_forget=False, should_confirm_spec=False, should_exclude_input=False
        )
        if has_tests(loaded, history):
            suite = judge_suite(options, loaded, history, self._check_cancelled)
            # Only the compiler knows the headers that it found through CXXFLAGS.
            self._watcher.add_paths(suite.programs[SOLUTION].executable.source_files, read_time_ns)
            self._check_cancelled()
            print_suite(suite, loaded, options)
            if suite.stop_signal or any(row.verdict not in ("AC", None) for row in suite.rows):
                return suite.exit_code
        loaded = add_inferred_spec(loaded, options, should_print=options.is_verbose)
        if loaded.package.generators or loaded.package.spec:
            return self._run_stress_test(loaded)
        if not has_tests(loaded, history):
            raise InputError(describe_missing_tests(loaded))
        return exit_codes.SUCCESS

    def _run_stress_test(self, loaded: LoadedProblem) -> int:
        history = FailureHistory(loaded)
        lang, seed = self._options.lang, choose_seed(self._seed)
        self._seed = None  # Every later round tries new inputs.
        programs = build_programs(loaded, is_watching=True)
        self._check_cancelled()
        engine = create_engine(loaded, seed)
        seconds = self._options.seconds
        session = run_stress_session(engine, programs, seconds, lang, self._check_cancelled)
        stored_path = history.record_result(session.result)
        self._check_cancelled()
        if session.result.helper_error:
            report_helper_error(session.result.helper_error, lang)
        else:
            lines = self._list_result_lines(session, loaded, stored_path)
            write_stdout(render_lines(lines, lang))
        return session.exit_code

    def _list_result_lines(
        self,
        session: SessionResult,
        loaded: LoadedProblem,
        stored_path: Path | None,
    ) -> list[Message | str]:
        options = self._options
        lines: list[Message | str] = [*(session.details if options.is_verbose else ())]
        lines += session.summary
        if not (failure := session.result.failure):
            return lines
        name = Message("cli.watch.stress_test")
        with suppress(ValueError):
            paths = [each.path for each in FailureHistory(loaded).failures]
            name = name_counterexample(paths.index(stored_path or Path()))
            lines.append(Message("cli.watch.remembered", name=name))
        width = shutil.get_terminal_size().columns
        formatter = DetailFormatter(loaded.package, width, LINE_LIMITS[0], options.lang)
        return [
            "",
            *formatter.format_row(TestRow(name, failure, stored_path), session.hints),
            *lines,
        ]

    def _cancel_round(self) -> None:
        with self._lock:
            self._change_event.set()
            cancel_event.set()

    def _check_cancelled(self) -> None:
        if self._change_event.is_set():
            raise KeyboardInterrupt


def _list_option_paths(options: StressOptions) -> list[Path]:
    """Returns the paths to watch even while the problem cannot be loaded."""
    programs = (options.solution, options.reference, options.checker, options.validator)
    names = [*filter(None, programs), *options.generators, *options.input_files]
    names += options.command  # An argument that is no file never changes.
    return [Path(name) for name in (options.directory, *names) if name]
