"""Finds and runs a compiler, and defines the executable that a build returns."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import excerpt_lines
from puzzlepad.execution import startup_errors
from puzzlepad.execution.child_processes import ProcessTree
from puzzlepad.execution.file_io import decode_output

MAX_DISPLAYED_LINES = 30
POLL_SECONDS = 0.1
TERMINATION_SECONDS = 1  # After SIGTERM, a compiler removes its temporary files.

# Cancels the builds on other threads, since only the main thread receives KeyboardInterrupt.
cancel_event = Event()


class Tool(NamedTuple):
    command: tuple[str, ...]
    flags: tuple[str, ...] = ()  # From the user's environment, such as CXXFLAGS.
    identity: str = ""  # Changes when the tool is replaced or upgraded.


class ForkServerConfig(NamedTuple):
    """The settings with which a program starts as a fork server."""

    environment: tuple[tuple[str, str], ...]  # The names and values of additional variables.
    # The other fields apply to Python, where programs with equal `environment` share servers.
    preloaded_modules: frozenset[str] | None = None  # None if the server may preload no module.
    can_reuse_process: bool = False


class Executable(NamedTuple):
    """A program that is ready to run. Arguments may be added to its `command`."""

    command: list[str]
    source_files: tuple[Path, ...] = ()  # The main file, then its headers. Empty for a command.
    warnings: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()  # Each describes a check that this build lacks.
    fork_server: ForkServerConfig | None = None
    python_launcher: Path | None = None  # Runs the script that is the last item of `command`.
    hooked_source: Path | None = None  # A generator's hooked copy, which messages never name.
    # Set only for a checked build. Builds the same source without checks, and caches the result.
    build_unchecked: Callable[[], "Executable"] | None = None


class BuildError(InputError):
    def __init__(self, source: Path, log: str) -> None:
        lines, omitted_count = excerpt_lines(log, MAX_DISPLAYED_LINES)
        self.log = "\n".join([*lines, "…"] if omitted_count else lines)
        super().__init__(Message("execution.build_failed", path=source, log=self.log))


def find_tool(
    *names: str, variable: str = "", flags_variable: str = "", version_option: str = "--version"
) -> Tool:
    """Returns the first of `names` on PATH, unless the environment `variable` names a tool."""
    configured = _split_variable(variable)
    for name, *arguments in [configured] if configured else [[name] for name in names]:
        if path := shutil.which(name):
            command = (str(Path(path).absolute()), *arguments)
            status = Path(path).stat()
            version = run_tool([*command, version_option])[1]
            identity = f"{status.st_size} {status.st_mtime_ns} {version}"
            return Tool(command, tuple(_split_variable(flags_variable)), identity)
    if configured:
        raise InputError(
            Message("execution.configured_tool_missing", variable=variable, name=configured[0])
        )
    raise InputError(Message("execution.no_tool", names=names))


def run_tool(command: list[str]) -> tuple[int, str]:
    """Returns the return code of `command`, and its stdout and stderr combined.

    Ctrl+C does not reach the tool's session, so an interrupt is never taken for a compile error.
    """
    try:
        child = ProcessTree(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        raise startup_errors.create_startup_error(command, error) from None
    with child:
        try:
            log = _wait_for_output(child)
        finally:
            child.terminate()
            child.close(TERMINATION_SECONDS)
    return child.returncode, decode_output(log)


def _wait_for_output(child: ProcessTree) -> bytes:
    while not cancel_event.is_set():
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=POLL_SECONDS)[0]
    raise KeyboardInterrupt


def run_compiler(command: list[str], source: Path) -> str:
    """Returns the log of `command`. Raises BuildError for `source` if the command fails."""
    status, log = run_tool(command)
    if status:
        raise BuildError(source, log)
    return log


def format_operand(path: Path) -> str:
    """Formats `path` so that no tool parses it as an option or a response file."""
    return f".{os.sep}{path}" if str(path).startswith(("-", "@")) else str(path)


def get_executable_path(directory: Path) -> Path:
    return directory / ("program.exe" if sys.platform == "win32" else "program")


def read_prerequisites(dependency_file: Path) -> list[Path]:
    """Returns the files that a compiler read, from the Makefile rule in `dependency_file`."""
    text = os.fsdecode(dependency_file.read_bytes()).replace("\r", "")
    rule = text.replace("\\\n", " ").partition("\n")[0]
    paths = re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2])
    return [Path(re.sub(r"\\([ #:])|\$(\$)", r"\1\2", path)) for path in paths]


def _split_variable(variable: str) -> list[str]:
    try:
        text = os.environ.get(variable, "")
        # On Windows a backslash separates directories, and escapes nothing.
        return shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError:
        raise InputError(Message("execution.bad_variable", variable=variable)) from None
