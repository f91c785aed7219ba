"""The pool of running programs, each in its own working directory."""

import math
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.execution import sanitizers
from puzzlepad.execution.exit_status import STATUS_STACK_OVERFLOW, is_sigkill
from puzzlepad.execution.file_limits import limit_file_sizes
from puzzlepad.execution.fork_server import ForkServerPool
from puzzlepad.execution.process import RunProcess
from puzzlepad.execution.process_selector import ProcessSelector
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.stack_limit import JUDGE_STACK_BYTES, raise_stack_limit
from puzzlepad.execution.working_directory import WorkingDirectoryPool, open_directory_pool
from puzzlepad.languages.sanitizer_retry import RETRIED_OUTCOMES

TICK_SECONDS = 0.05
MIN_SHORT_RUN_COUNT = 30  # Consecutive forked runs under TICK_SECONDS, for `has_short_runs`.
# The fraction of the time limit that a checked build gets, once it has timed out at a similar size.
REDUCED_LIMIT_FACTOR = 0.1

ProgramsByName = Mapping[str, LocalProgram]  # Keyed by `RunRequest.program`.


class CompletedRun(NamedTuple):
    request: RunRequest
    run: Run
    hints: list[Message]  # Likely causes of a crash that lie in the system's limits.


class ProcessPool:
    def __init__(
        self, programs: ProgramsByName, directories: WorkingDirectoryPool, stack_bytes: int | None
    ) -> None:
        self._programs = programs
        self._directories = directories
        self._stack_bytes = stack_bytes
        self._running: dict[RunRequest, RunProcess] = {}
        # The result of each checked run whose time and memory an unchecked run is measuring.
        self._checked_runs: dict[RunRequest, Run] = {}
        self._selector = ProcessSelector()
        self._short_run_count = 0
        self._next_limit_check = 0.0
        self._servers = ForkServerPool(directories.root)
        self._time_limits: Mapping[RunRequest, float] = {}
        self._min_slow_length = math.inf  # An input this long gets REDUCED_LIMIT_FACTOR.
        self._has_seen_fault = False
        self.unchecked_run_count = 0  # Runs that finished only when retried without sanitizers.

    @property
    def has_short_runs(self) -> bool:
        """Whether recent runs were so short that a core would mostly wait for its next request."""
        return self._short_run_count >= MIN_SHORT_RUN_COUNT

    def is_running(self, request: RunRequest) -> bool:
        return request in self._running

    def set_requests(
        self, time_limits: Mapping[RunRequest, float], *, is_fresh: bool = False
    ) -> None:
        """Starts each request in `time_limits` that is not running, and cancels all other runs.

        With `is_fresh`, new runs are not forked, so each has its own hash seed and address layout.
        """
        for request in self._running.keys() - time_limits.keys():
            self._cancel_run(request)
        self._time_limits = time_limits
        for request, time_limit in time_limits.items():
            if request not in self._running:
                program = self._programs[request.program]
                # Reproducing a sanitizer's report may take the full time limit.
                is_slow = len(request.stdin) >= self._min_slow_length and not self._has_seen_fault
                factor = REDUCED_LIMIT_FACTOR if is_slow and program.build_unchecked else 1
                self._start_run(program, request, time_limit * factor, is_fresh=is_fresh)

    def disable_process_reuse(self) -> None:
        """Gives every later run its own process, and restarts the runs that may be reusing one."""
        self._servers.disable_process_reuse()
        for request, process in list(self._running.items()):
            if process.forked and process.program.can_reuse_process:
                self._cancel_run(request)
                self._start_run(process.program, request, self._time_limits[request])

    def wait_for_run(self, timeout: float = TICK_SECONDS) -> CompletedRun | None:
        """Returns the next run to complete, or None within `timeout` seconds. Enforces limits."""
        if (now := time.monotonic()) > self._next_limit_check:
            self._next_limit_check = now + TICK_SECONDS
            for running in self._running.values():
                running.enforce_limits()
                if now > running.start_time + TICK_SECONDS:
                    self._short_run_count = 0
        process = self._selector.wait_for_exit(timeout)
        if not process or self._running.get(process.request) is not process:
            return None
        del self._running[process.request]
        run = process.collect_run()
        if run.fault and process.request.program != SOLUTION:
            run = run._replace(fault=sanitizers.describe_fault(run.stderr))
        self._release_resources(process)
        is_short = process.channel is not None and run.seconds < TICK_SECONDS
        self._short_run_count = self._short_run_count + 1 if is_short else 0
        if not process.has_started:
            self._start_run(process.program, process.request, self._time_limits[process.request])
        elif checked_run := self._checked_runs.pop(process.request, None):
            if run.outcome not in RETRIED_OUTCOMES:
                run = checked_run._replace(seconds=run.seconds, memory_bytes=run.memory_bytes)
            return CompletedRun(process.request, run, [])
        elif not (
            self._retry_without_sanitizers(process, run)
            or self._measure_without_sanitizers(process, run)
        ):
            return CompletedRun(process.request, run, list(self._list_stack_hints(process, run)))
        return None

    def close(self) -> None:
        while self._running:
            self._selector.cancel_process(self._running.popitem()[1])
        self._servers.close()
        self._selector.close()

    def _start_run(
        self,
        program: LocalProgram,
        request: RunRequest,
        time_limit: float,
        *,
        is_fresh: bool = False,
    ) -> None:
        directory = self._directories.acquire_directory(program.manifest, request.files)
        process = self._running[request] = RunProcess(
            program, directory, request, time_limit, self._servers, is_fresh=is_fresh
        )
        self._selector.register_process(process)

    def _cancel_run(self, request: RunRequest) -> None:
        process = self._running.pop(request)
        self._checked_runs.pop(request, None)
        self._selector.cancel_process(process)
        self._release_resources(process)

    def _release_resources(self, process: RunProcess) -> None:
        self._directories.release_directory(process.directory, process.changed_paths)
        if process.forked:
            self._servers.release_server(process.forked)

    def _retry_without_sanitizers(self, process: RunProcess, run: Run) -> bool:
        """Restarts `run` with the unchecked build if it exhausted time, memory or stack.

        Sanitizers add to all three, so only the unchecked build may fail for them. Returns whether
        the run was restarted.
        """
        request = process.request
        self._has_seen_fault |= run.fault is not None
        is_retry = process.program is not self._programs[request.program]
        self.unchecked_run_count += is_retry and run.outcome == "finished"
        is_exhausted = run.outcome in RETRIED_OUTCOMES or (
            run.outcome == "crashed"
            and (is_sigkill(process.return_code) or sanitizers.is_memory_exhausted(run.stderr))
        )
        if not (is_exhausted and process.program.build_unchecked):
            return False
        if run.outcome == "timed_out":
            self._min_slow_length = min(self._min_slow_length, len(request.stdin) / 2)
        self._start_run(process.program.build_unchecked(), request, self._time_limits[request])
        return True

    def _measure_without_sanitizers(self, process: RunProcess, run: Run) -> bool:
        """Repeats a measured program's clean checked `run` unchecked. Returns whether it does."""
        program, request = process.program, process.request
        is_repeated = program.is_measured and program.has_unchecked_timing
        if not (is_repeated and program.build_unchecked and run.kind == "finished"):
            return False
        self._checked_runs[request] = run
        self._start_run(program.build_unchecked(), request, self._time_limits[request])
        return True

    def _list_stack_hints(self, process: RunProcess, run: Run) -> Iterator[Message]:
        is_segfault = process.return_code == -signal.SIGSEGV
        may_have_overflowed = is_segfault or sanitizers.is_stack_overflow(run.stderr)
        executable = process.program.executable
        has_linked_stack = (
            sys.platform != "linux" and executable.source_files and not executable.python_launcher
        )
        stack_bytes = None if has_linked_stack else self._stack_bytes
        if may_have_overflowed and stack_bytes and stack_bytes < JUDGE_STACK_BYTES:
            yield Message("execution.hint.small_stack", megabytes=round(stack_bytes / 2**20))
        if process.return_code == STATUS_STACK_OVERFLOW and not has_linked_stack:
            yield Message("execution.hint.windows_stack")


@contextmanager
def open_pool(programs: ProgramsByName) -> Iterator[ProcessPool]:
    """On exit, kills the remaining runs and removes their working directories."""
    with (
        raise_stack_limit() as stack_bytes,
        limit_file_sizes(),
        open_directory_pool() as directories,
    ):
        pool = ProcessPool(programs, directories, stack_bytes)
        try:
            yield pool
        finally:
            pool.close()
