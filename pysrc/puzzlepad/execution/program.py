"""A user's program: its command, and the settings that make it run as it would at a judge."""

import math
import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from puzzlepad.execution import memory
from puzzlepad.execution.manifest import Manifest, build_manifest, make_absolute
from puzzlepad.execution.toolchains.tools import Executable
from puzzlepad.execution.working_directory import WorkingDirectory

MAX_LIMIT_MEGABYTES = 2**18

_JUDGE_SETTINGS = {
    # The JVM ignores RLIMIT_STACK. With a larger stack, infinite recursion takes seconds to fail.
    "JDK_JAVA_OPTIONS": "-Xss256m",
    # Contest programs rarely free their memory, and judges do not check for leaks.
    "ASAN_OPTIONS": "detect_leaks=0",
}
# ASan options for checked builds. A mismatched `delete` is harmless at a judge, and recording each
# allocation's stack trace takes much of a run's time.
_ASAN_OPTIONS = (
    "detect_leaks=0 alloc_dealloc_mismatch=0 new_delete_type_mismatch=0 malloc_context_size=0"
)
_SEARCH_SETTINGS = {"ASAN_OPTIONS": f"{_ASAN_OPTIONS} symbolize=0", "UBSAN_OPTIONS": "symbolize=0"}
_TRACE_OPTIONS = "handle_abort=1 handle_sigill=1 allow_addr2line=1"
_TRACE_SETTINGS = {
    "ASAN_OPTIONS": f"{_ASAN_OPTIONS} {_TRACE_OPTIONS}",
    "UBSAN_OPTIONS": f"{_TRACE_OPTIONS} print_stacktrace=1",
}
_SEARCH_PATH_VARIABLES = ("PATH", "PYTHONPATH", "CLASSPATH", "LD_LIBRARY_PATH", "NODE_PATH")
_JAVA_NOTICE = re.compile(r"^NOTE: Picked up JDK_JAVA_OPTIONS: .*\n", re.MULTILINE)
_JAVA_LAUNCHER_FRAMES = re.compile(
    r"(?:^\tat (?:java\.base/)?(?:jdk\.internal\.reflect|sun\.reflect|java\.lang)\..*\n){0,6}"
    r"^\tat PuzzlepadLauncher\..*\n",
    re.MULTILINE,
)


class LocalProgram:
    """An executable, with the environment and the files that its runs get on this machine.

    With `has_stack_traces`, any crash of a checked build prints a symbolized stack trace.
    With `has_fixed_hash_seed`, Python's sets keep their order between runs, as replaying needs.
    With `reads_test_input`, its working directory has no file that could replace its stdin.
    With `is_measured`, each run reports its peak memory. Its time and memory are those of the
    unchecked build, unless `has_unchecked_timing` is false.
    `memory_limit` is in megabytes.
    """

    def __init__(
        self,
        executable: Executable,
        max_output_bytes: int,
        *,
        has_stack_traces: bool = False,
        has_fixed_hash_seed: bool = False,
        reads_test_input: bool = True,
        is_measured: bool = False,
        has_unchecked_timing: bool = True,
        memory_limit: float | None = None,
    ) -> None:
        self.executable = executable
        self.reads_test_input = reads_test_input
        self.max_output_bytes = max_output_bytes
        self.fork_server = None if has_stack_traces else executable.fork_server
        if self.fork_server and is_measured:  # The peak of a reused process covers all its runs.
            self.fork_server = self.fork_server._replace(can_reuse_process=False)
        self.is_measured = is_measured
        self.has_unchecked_timing = has_unchecked_timing
        self.memory_limit = memory_limit
        # A JVM cannot reserve the address space for a much larger heap.
        megabytes = min(memory_limit or 0, MAX_LIMIT_MEGABYTES)
        self.memory_limit_bytes = math.ceil(megabytes * 2**20) or None
        self.is_sanitized = executable.build_unchecked is not None
        # A JVM collects garbage only as its heap fills, so the limit applies to the heap.
        self.has_heap_limit = bool(memory_limit) and memory.can_limit_heap(executable.command)
        self._launcher_arguments: dict[WorkingDirectory, tuple[str, ...]] = {}
        self.build_unchecked: Callable[[], LocalProgram] | None = None
        # Python would leave a __pycache__ beside each module that the program imports.
        self.environment = {"PYTHONDONTWRITEBYTECODE": "1", **os.environ}
        for name, setting in _JUDGE_SETTINGS.items():
            # The user's own settings come last, so they take precedence.
            self.environment[name] = f"{setting} {os.environ.get(name, '')}".rstrip()
        for name in filter(os.environ.get, _SEARCH_PATH_VARIABLES):
            self.environment[name] = _make_entries_absolute(os.environ[name], Path.cwd())
        if not executable.source_files:
            # Node.js resolves packages from the script's path, which is in the working directory.
            packages = [str(path / "node_modules") for path in (Path.cwd(), *Path.cwd().parents)]
            packages += filter(None, [self.environment.get("NODE_PATH")])
            self.environment["NODE_PATH"] = os.pathsep.join(packages)
        if sys.platform == "win32":  # Python's streams would use the ANSI code page.
            self.environment.setdefault("PYTHONUTF8", "1")
        if has_fixed_hash_seed:
            self.environment.setdefault("PYTHONHASHSEED", "0")
        if build_unchecked := executable.build_unchecked:
            # The user's settings are for their own builds, and could send a report elsewhere.
            self.environment |= _TRACE_SETTINGS if has_stack_traces else _SEARCH_SETTINGS
            if not has_stack_traces:
                self.build_unchecked = cache(
                    lambda: LocalProgram(
                        build_unchecked(),
                        max_output_bytes,
                        reads_test_input=reads_test_input,
                        is_measured=is_measured,
                        memory_limit=memory_limit,
                    )
                )

    @property
    def can_reuse_process(self) -> bool:
        return bool(self.fork_server and self.fork_server.can_reuse_process)

    @cached_property
    def manifest(self) -> Manifest:
        executable = self.executable
        arguments = [] if executable.source_files else executable.command
        # A hooked source embeds the original, which is copied only if it uses `__file__`.
        # Generators that read the same files then share a manifest.
        if executable.python_launcher and (
            not executable.hooked_source or b"__file__" in executable.source_files[0].read_bytes()
        ):
            arguments = [str(executable.source_files[0])]
        return build_manifest(
            arguments, executable.source_files, reads_test_input=self.reads_test_input
        )

    def get_command(self, directory: WorkingDirectory, args: Sequence[str]) -> list[str]:
        """Returns the command that starts a run in `directory` without a fork server."""
        if launcher := self.executable.python_launcher:
            return [
                *self.executable.command[:-1],
                str(launcher),
                *self.get_arguments(directory, args),
            ]
        command = [
            directory.map_path(part) if isinstance(part, Path) else part
            for part in self._command_template
        ]
        return [*command, *args]

    def get_arguments(self, directory: WorkingDirectory, args: Sequence[str]) -> Sequence[str]:
        """Returns `args`, after those that toolchains/launcher.py.txt needs for Python."""
        if not self.executable.python_launcher:
            return args
        if directory not in self._launcher_arguments:
            source = self.executable.source_files[0]
            source = source.resolve() if source.is_symlink() else source
            argument = self._command_template[-1]
            script = directory.map_path(argument) if isinstance(argument, Path) else argument
            self._launcher_arguments[directory] = (
                str(make_absolute(self.executable.hooked_source or source)),
                directory.map_path(make_absolute(source).parent),
                str(Path(directory.path, script)),
                script,
            )
        return [*self._launcher_arguments[directory], *args]

    @cached_property
    def _command_template(self) -> list[str | Path]:
        """The command. Each Path is mapped to its copy, so that `__file__` is not the original."""
        arguments: list[str | Path] = [_locate_executable(self.executable.command[0])]
        arguments += self.executable.command[1:]
        for index, path in enumerate(map(Path, self.executable.command)):
            is_script = path.suffix.lower() == ".py" and os.access(path, os.F_OK)
            if is_script and (path.is_absolute() or path.is_symlink()):
                arguments[index] = path.resolve() if path.is_symlink() else make_absolute(path)
        if self.memory_limit_bytes and self.has_heap_limit:
            arguments[1:1] = memory.get_java_heap_options(self.memory_limit_bytes)
        return arguments

    @property
    def display_command(self) -> list[str]:
        executable = self.executable
        return (
            [executable.command[0], str(executable.source_files[0])]
            if executable.hooked_source
            else executable.command
        )

    def clean_stderr(self, stderr: str) -> str:
        """Removes the JDK_JAVA_OPTIONS notice, and the frames of launchers and hooks."""
        for path in filter(None, (self.executable.hooked_source, self.executable.python_launcher)):
            path_pattern = re.escape(str(path))
            stderr = re.sub(rf'(?m)^  File "{path_pattern}", .*\n(?:    .*\n)*', "", stderr)
        return _JAVA_LAUNCHER_FRAMES.sub("", _JAVA_NOTICE.sub("", stderr))


@cache
def _make_entries_absolute(search_path: str, directory: Path) -> str:
    return os.pathsep.join(str(directory / entry) for entry in search_path.split(os.pathsep))


def _locate_executable(argument: str) -> str:
    """A binary runs from its own path, where it finds its libraries. A script runs as its copy."""
    if sys.platform == "win32":
        path = shutil.which(argument) or shutil.which(f"{argument}.exe")
        return str(make_absolute(path)) if path else argument
    with suppress(OSError), Path(argument).open("rb") as file:
        if os.sep in argument and file.read(2) != b"#!":
            return str(Path(argument).absolute())
    return argument
