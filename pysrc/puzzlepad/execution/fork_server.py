"""Starts runs by forking a program that is already loaded; the server side is in toolchains/.

The fork server stops before the program's first instruction, so a forked process inherits no state
from an earlier run. A forked process is reused for further runs only if its program cannot modify
shared state; see toolchains/process_reuse.py.

exec_server.py has the same protocol, but executes any command after the fork.
"""

import math
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from io import FileIO
from pathlib import Path

from puzzlepad.execution import memory
from puzzlepad.execution.child_processes import ProcessTree
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.working_directory import WorkingDirectory

CLOSE_TIMEOUT_SECONDS = 1
# Forked Python processes inherit the server's hash seed, which decides the order of a set. A server
# is replaced once its total run time is MAX_RUN_TIME_RATIO times its startup time, or after
# MAX_RUNS_PER_SERVER runs.
MAX_RUN_TIME_RATIO = 20
MAX_RUNS_PER_SERVER = 500
MAX_SERVER_COUNT = 400  # Each uses a file descriptor, and the limit may be only 1,024.

_REUSABLE_STATUS = -1  # Replaces the wait status if the run succeeded and its process is idle.
_SIGKILL_RETURN_CODE = -9  # The return code after SIGKILL, which Windows does not define.
_PID = struct.Struct("q")
# The wait status, the monotonic clock in nanoseconds, and the peak memory in kilobytes or 0.
_EXIT_REPORT = struct.Struct("qqq")
_EXEC_SERVER_SCRIPT = Path(__file__).absolute().with_name("exec_server.py")


class ForkServer:
    """Serves one run at a time, in any directory."""

    def __init__(self, group: "ForkServerGroup", command: list[str], argument_count: int) -> None:
        self.group = group
        self.preloaded_modules = group.preloaded_modules
        self.channel, server_channel = _create_channel()
        environment = group.environment | {
            "PUZZLEPAD_CHANNEL": f"{server_channel.fileno()} {argument_count}"
        }
        if group.is_python:
            environment["PUZZLEPAD_IMPORTS"] = " ".join(sorted(self.preloaded_modules))
        self.start_time = time.monotonic()
        # Python detects each stream's file type at startup, so the server gets a pipe, as runs do.
        read_end, write_end = os.pipe()
        try:
            self._process = ProcessTree(
                command,
                cwd=group.root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=write_end,
                stderr=write_end,
                pass_fds=[server_channel.fileno()],
            )
        finally:
            server_channel.close()
            os.close(read_end)
            os.close(write_end)
        self.has_own_seed = group.is_python and "PYTHONHASHSEED" not in environment
        self.startup_seconds = 0.0  # Set when the first forked process starts.
        self.run_seconds = 0.0
        self.run_count = 0
        self.last_process: ForkedProcess | None = None
        self.is_dead = False

    @property
    def is_expired(self) -> bool:
        max_run_seconds = MAX_RUN_TIME_RATIO * self.startup_seconds
        is_old = self.run_count >= MAX_RUNS_PER_SERVER or self.run_seconds >= max_run_seconds
        lacks_modules = self.preloaded_modules is not self.group.preloaded_modules
        return (self.has_own_seed and is_old) or self.is_dead or lacks_modules

    def request_exit(self) -> None:
        self.channel.close()  # The idle forked process then exits, and so does the server.

    def wait_for_exit(self) -> None:
        self._process.close(CLOSE_TIMEOUT_SECONDS)


class ForkedProcess:
    """One run, with the part of `ProcessTree` that `RunProcess` uses. It starts asynchronously."""

    is_reusable = False
    was_killed = False
    peak_bytes: int | None = None  # With `is_reused`, it covers earlier runs too.

    def __init__(self, server: ForkServer, directory: str, args: Sequence[str], stdin: int) -> None:
        previous = server.last_process
        if previous and previous.is_reusable and previous.was_killed:
            # A reusable process that is killed just after its run causes a second exit report.
            previous.wait_and_measure()
        self.is_reused: bool = bool(previous and previous.is_reusable)
        self.server, server.last_process = server, self
        (stdout, child_stdout), (stderr, child_stderr) = os.pipe(), os.pipe()
        self.stdout, self.stderr = FileIO(stdout), FileIO(stderr)
        request = os.fsencode("\0".join([directory, *args, ""]))
        with suppress(OSError):  # If the server is dead, `pid` will be 0.
            _send_request(server.channel, request, [stdin, child_stdout, child_stderr])
        os.close(child_stdout)
        os.close(child_stderr)
        self.start_time = self.end_time = time.monotonic()

    @cached_property
    def pid(self) -> int:
        """Blocks until the process starts, and is 0 if it never does. Read it before `stderr`."""
        data = self.stderr.read(_PID.size)
        return _PID.unpack(data)[0] if len(data) == _PID.size else 0

    def wait_and_measure(self) -> int:
        """Returns the run's return code. Each call consumes one exit report from the socket."""
        try:
            report = self.server.channel.recv(_EXIT_REPORT.size)
            status, nanoseconds, kilobytes = _EXIT_REPORT.unpack(report)
        except (OSError, struct.error):
            self.server.is_dead, self.end_time = True, time.monotonic()
            return _SIGKILL_RETURN_CODE
        self.end_time = max(self.start_time, nanoseconds / 1e9)
        self.server.run_seconds += self.end_time - self.start_time
        self.server.run_count += 1
        self.peak_bytes = kilobytes * 1024 or None
        self.is_reusable = status == _REUSABLE_STATUS
        return 0 if self.is_reusable else os.waitstatus_to_exitcode(status)

    def read_memory_bytes(self) -> int:
        return memory.read_resident_bytes(self.pid)

    def kill(self) -> None:
        """Kills the process group, unless the run has finished and the process is reusable."""
        if sys.platform == "linux" and self.pid and not self.is_reusable:
            self.was_killed = True
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)


class ForkServerGroup:
    """Interchangeable servers: those of one native program, or of similar Python programs."""

    def __init__(self, environment: dict[str, str], root: Path, *, is_python: bool) -> None:
        self.environment = environment
        self.root = root
        self.is_python = is_python
        self.preloaded_modules: frozenset[str] = frozenset()  # Of all programs in the group.
        self.idle_servers: list[ForkServer] = []
        self.is_broken = False


class ForkServerPool:
    """Reuses fork servers, and starts one only if the program's group has no idle server."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._servers: set[ForkServer] = set()
        self._groups_by_key: dict[Hashable, ForkServerGroup] = {}
        self._groups_by_program: dict[tuple[LocalProgram, int], ForkServerGroup] = {}
        self._can_reuse_processes = True

    def fork_process(
        self, program: LocalProgram, directory: WorkingDirectory, args: Sequence[str], stdin: int
    ) -> ForkedProcess | None:
        """Returns None if `program` cannot be forked. Otherwise `release_server` must follow."""
        if not program.fork_server:
            return None
        return self._request_process(
            self._get_group(program, len(args)),
            lambda: (program.get_command(directory, "?" * len(args)), len(args)),
            directory,
            program.get_arguments(directory, args),
            stdin,
        )

    def execute_process(
        self, program: LocalProgram, directory: WorkingDirectory, args: Sequence[str], stdin: int
    ) -> ForkedProcess | None:
        """Like `fork_process`, but starts a fresh process whose peak memory can be measured."""
        if sys.platform != "linux":
            return None
        if program not in self._groups_by_key:
            group = ForkServerGroup(program.environment, self._root, is_python=False)
            self._groups_by_key[program] = group
        command = program.get_command(directory, args)
        executable = _search_path(command[0], program.environment.get("PATH", os.defpath))
        return self._request_process(
            self._groups_by_key[program],
            lambda: ([sys.executable, "-I", "-S", str(_EXEC_SERVER_SCRIPT)], 0),
            directory,
            [executable, *command],
            stdin,
        )

    def release_server(self, process: ForkedProcess) -> None:
        process.server.group.idle_servers.append(process.server)

    def disable_process_reuse(self) -> None:
        self._can_reuse_processes = False
        self._groups_by_program.clear()

    def close(self) -> None:
        for server in self._servers:
            server.request_exit()
        while self._servers:
            self._servers.pop().wait_for_exit()

    def _request_process(
        self,
        group: ForkServerGroup,
        get_server_command: Callable[[], tuple[list[str], int]],
        directory: WorkingDirectory,
        arguments: Sequence[str],
        stdin: int,
    ) -> ForkedProcess | None:
        """`get_server_command` returns a new server's command, and its count of placeholders."""
        if group.is_broken:
            return None
        server = group.idle_servers.pop() if group.idle_servers else None
        if server and not server.is_expired:
            return ForkedProcess(server, directory.path, arguments, stdin)
        if server:
            server.request_exit()
        elif len(self._servers) >= MAX_SERVER_COUNT:
            return None
        new_server = ForkServer(group, *get_server_command())
        self._servers.add(new_server)
        process = ForkedProcess(new_server, directory.path, arguments, stdin)
        has_started = bool(process.pid)
        process.start_time = time.monotonic()
        new_server.startup_seconds = process.start_time - new_server.start_time
        if server:
            server.wait_for_exit()
            self._servers.remove(server)
        if has_started:
            return process
        group.is_broken = True
        process.stdout.close()
        process.stderr.close()
        return None

    def _get_group(self, program: LocalProgram, argument_count: int) -> ForkServerGroup:
        if group := self._groups_by_program.get((program, argument_count)):
            return group
        assert program.fork_server
        variables, modules, can_reuse_process = program.fork_server
        environment = program.environment | dict(variables) | {"PWD": os.curdir}
        key: Hashable = program, argument_count
        if is_python := bool(program.executable.python_launcher):
            is_reused = can_reuse_process and self._can_reuse_processes
            environment["PUZZLEPAD_REUSE_PROCESS"] = "yes" if is_reused else ""
            if program.is_measured or program.memory_limit:
                kilobytes = (program.memory_limit or math.inf) * 1024
                environment["PUZZLEPAD_MEMORY_LIMIT"] = str(kilobytes)
            key = *program.executable.command[:-1], frozenset(environment.items()), modules is None
        if key not in self._groups_by_key:
            if is_python:
                bytecode_directory = self._root / f"bytecode-{len(self._groups_by_key)}"
                environment["PUZZLEPAD_BYTECODE"] = str(bytecode_directory)
            self._groups_by_key[key] = ForkServerGroup(environment, self._root, is_python=is_python)
        group = self._groups_by_program[program, argument_count] = self._groups_by_key[key]
        if modules and not modules <= group.preloaded_modules:
            group.preloaded_modules |= modules
        return group


@cache
def _search_path(name: str, search_path: str) -> str:
    """Returns the file that `execvp` would run, or an empty path, which exec fails to find."""
    return name if os.sep in name else shutil.which(name, path=search_path) or ""


def _create_channel() -> tuple[socket.socket, socket.socket]:
    if sys.platform != "linux":
        raise NotImplementedError(f"fork servers need Linux, not {sys.platform}")
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def _send_request(channel: socket.socket, request: bytes, descriptors: list[int]) -> None:
    if sys.platform != "linux":
        raise NotImplementedError(f"fork servers need Linux, not {sys.platform}")
    socket.send_fds(channel, [request], descriptors)
