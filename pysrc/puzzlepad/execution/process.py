"""One run of a user's program, in its own session so that its descendants can be killed."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Outcome, Run, RunRequest
from puzzlepad.execution import memory, sanitizers, startup_errors
from puzzlepad.execution.child_processes import ProcessTree
from puzzlepad.execution.exit_status import describe_return_code, get_exit_status
from puzzlepad.execution.file_io import decode_output
from puzzlepad.execution.fork_server import ForkedProcess, ForkServerPool
from puzzlepad.execution.input_file import InputFile
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.source_location import find_error_location
from puzzlepad.execution.thread_exceptions import find_thread_exception
from puzzlepad.execution.thread_pool import BackgroundTask
from puzzlepad.execution.working_directory import WorkingDirectory

MAX_MEMORY_BYTES = 2 * 2**30  # Protects the machine where the program has no memory limit.
# A longer output is spooled to disk, so that only the output being judged is in memory.
MAX_BUFFERED_OUTPUT_BYTES = 2**20
# Only this prefix of an output is read after a run is killed for exceeding a limit.
MAX_TRUNCATED_OUTPUT_BYTES = 2**16
PIPE_BYTES = 2**20
CHUNK_BYTES = 2**16
PIPE_GRACE_SECONDS = 0.5
# The `Run.cause` of a run whose `memory_bytes` is only a lower bound on what it needs.
KILLED_AT_MEMORY_LIMIT = Message("execution.killed_at_memory_limit")


class RunProcess:
    """Starts when constructed. Register it in a `ProcessSelector`; then collect or cancel it."""

    return_code: int  # Set when the process exits.

    def __init__(
        self,
        program: LocalProgram,
        directory: WorkingDirectory,
        request: RunRequest,
        time_limit: float,
        servers: ForkServerPool,
        *,
        is_fresh: bool,
    ) -> None:
        self.request = request
        self.program = program
        self.directory = directory
        self.changed_paths: list[str] = []  # Set by `collect_run` and `cancel_run`.
        self._time_limit = time_limit
        self._forced_outcome: Outcome | None = None
        self._has_exited = False
        self._stdin = InputFile(request.stdin)
        try:
            self._child = self._start_child(servers, is_fresh=is_fresh)
        except OSError as error:
            self._stdin.file.close()
            raise startup_errors.create_startup_error(program.executable.command, error) from None
        self.forked = self._child if isinstance(self._child, ForkedProcess) else None
        self.start_time = self.forked.start_time if self.forked else time.monotonic()
        # The socket on which the fork server reports this run's exit.
        self.channel = self.forked.server.channel.fileno() if self.forked else None
        self._stdout = tempfile.SpooledTemporaryFile(MAX_BUFFERED_OUTPUT_BYTES)  # noqa: SIM115
        self._stderr = sanitizers.StderrBuffer()
        self._disk_error: OSError | None = None
        self._wait_task: BackgroundTask | None = None
        assert self._child.stdout
        assert self._child.stderr
        self._pipes = self._child.stdout, self._child.stderr
        _enlarge_pipe(self._pipes[0].fileno())

    @property
    def has_started(self) -> bool:
        """False if the fork server died before it could start this run."""
        return bool(self._child.pid)

    def start_threads(self, on_exit: Callable[["RunProcess"], None]) -> None:
        """Starts threads that read stdout and stderr, and call `on_exit` after the exit."""
        if (
            self.has_started
            and self.forked
            and not self._has_exited
            and any(map(_is_nearly_full, self._pipes))
        ):
            self.start_time = time.monotonic()  # Time spent blocked on a full pipe is not charged.
        self._wait_task = BackgroundTask(lambda: on_exit(self._wait_for_completion()))

    def finish_without_threads(self) -> bool:
        """Reads an exited forked run's output. Returns False if a descendant holds a pipe open."""
        if sys.platform != "linux":
            raise NotImplementedError(f"fork servers need Linux, not {sys.platform}")
        self._wait_for_exit()
        poll = select.poll()
        for pipe in self._pipes:
            poll.register(pipe, select.POLLHUP)
        if len(poll.poll(0)) < len(self._pipes):
            return False
        self._read_stdout()
        self._read_stderr()
        return True

    def enforce_limits(self) -> None:
        if not self._wait_task:  # The run may have exited already, or be blocked on a full pipe.
            return
        if time.monotonic() - self.start_time > self._time_limit:
            self._abort_run("timed_out")
        elif self._child.read_memory_bytes() > self._get_max_memory_bytes():
            self._abort_run("out_of_memory")
        elif self.directory.exceeds_limit(
            self.directory.find_changes(), self.program.max_output_bytes
        ):
            self._abort_run("output_limit_exceeded")

    def cancel_run(self) -> None:
        self._abort_run("crashed")
        if self._wait_task:
            self._wait_task.done_event.wait()
        elif not self._pipes[0].closed:
            self._wait_for_completion()
        self._stdin.file.close()
        self._stdout.close()
        self.changed_paths = self.directory.find_changes()

    def collect_run(self) -> Run:
        """Returns the result after the exit. Raises InputError if the program cannot start."""
        directory, max_bytes = self.directory, self.program.max_output_bytes
        changes = self.changed_paths = directory.find_changes()
        if changes and not self._forced_outcome and directory.exceeds_limit(changes, max_bytes):
            self._forced_outcome = "output_limit_exceeded"
        max_bytes = MAX_TRUNCATED_OUTPUT_BYTES if self._forced_outcome else max_bytes
        with self._stdin.file, self._stdout:
            if self._disk_error:
                raise self._disk_error
            has_read_stdin = self._stdin.detect_read()
            self._stdout.seek(0)
            stdout = decode_output(self._stdout.read(max_bytes if self._forced_outcome else -1))
        run = Run(
            self._get_outcome()[0],
            stdout,
            seconds=self._seconds,
            written_files=directory.read_written_files(changes, max_bytes) if changes else (),
            has_read_stdin=has_read_stdin,
            memory_bytes=self._get_own_peak_bytes(),
        )
        if self.return_code or self._forced_outcome or self._stderr.get_text():
            run = self._add_diagnostics(run)
        return self._apply_memory_limit(run)

    def _add_diagnostics(self, run: Run) -> Run:
        """Returns `run` with its stderr, and with the cause and location of any failure."""
        directory = self.directory
        stderr = directory.unmap_paths(self.program.clean_stderr(self._stderr.get_text()))
        outcome, cause = self._get_outcome()
        # A source file's launcher exits with 1 on a thread's exception, but a command exits with 0.
        is_unchecked_exit = outcome == "finished" and not self.program.executable.source_files
        if (outcome == "crashed" or is_unchecked_exit) and (
            thread_exception := find_thread_exception(stderr, self.return_code)
        ):
            outcome, cause = "crashed", thread_exception
        if outcome == "crashed":
            if error := startup_errors.parse_exec_failure(stderr):
                raise startup_errors.create_startup_error(self.program.executable.command, error)
            startup_errors.check_startup_failure(
                self.program.display_command,
                self.return_code,
                run.stdout,
                stderr,
                has_read_stdin=bool(run.has_read_stdin),
            )
            cause = directory.manifest.add_omissions(cause)
        fault, has_crashed = sanitizers.summarize_report(stderr), outcome == "crashed"
        source_files = self.program.executable.source_files
        location = find_error_location(stderr, source_files) if fault or has_crashed else None
        return run._replace(
            outcome=outcome,
            stderr=stderr,
            cause=cause,
            fault=fault,
            line=location.line if location and location.is_in_main_file else None,
            status=get_exit_status(self.return_code) if has_crashed else None,
        )

    def _get_own_peak_bytes(self) -> int | None:
        """Returns None if the peak includes a sanitizer's memory, or may be an earlier run's."""
        is_inflated = self.program.is_sanitized and self.program.has_unchecked_timing
        is_reused = self.forked and self.forked.is_reused
        return None if is_inflated or is_reused else self._child.peak_bytes

    def _get_max_memory_bytes(self) -> int:
        """Returns the size at which the process is killed.

        Memory is polled, because Java and sanitizers reserve too much to run under RLIMIT_AS. A
        sanitized run may pass the limit, so that it still finds undefined behaviour.
        """
        limit_bytes = self.program.memory_limit_bytes or 0
        if self.program.has_heap_limit:
            return MAX_MEMORY_BYTES + limit_bytes
        if self.program.is_sanitized:
            return max(MAX_MEMORY_BYTES, limit_bytes)
        return limit_bytes or MAX_MEMORY_BYTES

    def _apply_memory_limit(self, run: Run) -> Run:
        """Judges by the peak, which also covers an excess between two polls."""
        limit_bytes = self.program.memory_limit_bytes
        if run.outcome == "out_of_memory":
            return run._replace(
                memory_limit_bytes=limit_bytes or MAX_MEMORY_BYTES, cause=KILLED_AT_MEMORY_LIMIT
            )
        if limit_bytes is None or run.fault:
            return run
        peak_bytes = 0 if self.program.has_heap_limit else self._child.peak_bytes or 0
        if peak_bytes <= limit_bytes:
            if not (run.outcome == "crashed" and memory.is_allocation_failure(run.stderr)):
                return run
            run = run._replace(memory_bytes=None)  # The peak lacks the failed allocation.
        return run._replace(
            outcome="out_of_memory", memory_limit_bytes=limit_bytes, cause=None, status=None
        )

    def _start_child(
        self, servers: ForkServerPool, *, is_fresh: bool
    ) -> ForkedProcess | ProcessTree:
        program, directory, stdin = self.program, self.directory, self._stdin.file
        args = self.request.args
        forked = (
            None if is_fresh else servers.fork_process(program, directory, args, stdin.fileno())
        )
        # The peak of a direct child is known only if it exceeds the peak of this process.
        limit_bytes = program.memory_limit_bytes
        if not forked and (
            program.is_measured or (limit_bytes and limit_bytes < memory.get_inherited_bytes())
        ):
            forked = servers.execute_process(program, directory, args, stdin.fileno())
        return forked or ProcessTree(
            program.get_command(directory, args),
            cwd=directory.path,
            env=program.environment | {"PWD": directory.path},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
        )

    def _get_outcome(self) -> tuple[Outcome, Message | None]:
        if self._forced_outcome:
            return self._forced_outcome, None
        if self._seconds > self._time_limit:
            return "timed_out", None
        if self.return_code:
            return "crashed", describe_return_code(self.return_code)
        return "finished", None

    def _wait_for_exit(self) -> None:
        if not self._has_exited:
            self.return_code = self._child.wait_and_measure()
            self._has_exited = True
            end_time = self.forked.end_time if self.forked else time.monotonic()
            self._seconds = max(0.0, end_time - self.start_time)
            self._kill_group()

    def _wait_for_completion(self) -> "RunProcess":
        readers = [BackgroundTask(self._read_stdout), BackgroundTask(self._read_stderr)]
        self._wait_for_exit()
        for reader in readers:
            reader.done_event.wait(0 if self._forced_outcome else PIPE_GRACE_SECONDS)
        if self._forced_outcome or not all(reader.done_event.is_set() for reader in readers):
            self._kill_session()
            for reader in readers:
                reader.done_event.wait(PIPE_GRACE_SECONDS)
        if isinstance(self._child, ProcessTree):
            self._child.close()
        return self

    def _read_stdout(self) -> None:
        size = 0
        with self._pipes[0] as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                try:
                    self._stdout.write(chunk)
                except OSError as error:
                    self._disk_error = error
                except ValueError:  # The run has been collected; a detached descendant wrote this.
                    return
                size += len(chunk)
                if size > self.program.max_output_bytes or self._disk_error:
                    self._forced_outcome = "output_limit_exceeded"
                    self._kill_group()
                    return

    def _read_stderr(self) -> None:
        """Standard error has no size limit, because judges ignore it."""
        with self._pipes[1] as pipe:
            while chunk := pipe.read(sanitizers.MAX_TAIL_BYTES):
                self._stderr.append_chunk(chunk)

    def _abort_run(self, outcome: Outcome) -> None:
        if not self._has_exited and not self._forced_outcome:
            self._forced_outcome = outcome
            self._kill_group()

    def _kill_group(self) -> None:
        self._child.kill()

    def _kill_session(self) -> None:
        """Kills descendants that left the process group, as `timeout` does. Needs Linux's /proc."""
        if (
            sys.platform == "linux"
            and self.has_started
            and not (self.forked and self.forked.is_reusable)
        ):
            for entry in Path("/proc").glob("[0-9]*"):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    if os.getsid(int(entry.name)) == self._child.pid:
                        os.kill(int(entry.name), signal.SIGKILL)


def _enlarge_pipe(pipe: int) -> None:
    """Enlarges the buffer of `pipe`, so that the program does not block while another is judged."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _is_nearly_full(pipe: IO[bytes]) -> bool:
    """Whether `pipe` is at least half full, in which case a write to it may have blocked."""
    if sys.platform != "linux":
        raise NotImplementedError(f"fork servers need Linux, not {sys.platform}")
    import fcntl
    import termios

    unread_bytes = int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)
    return 2 * unread_bytes >= fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)
