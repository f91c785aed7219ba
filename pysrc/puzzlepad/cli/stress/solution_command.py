"""Finds the files behind a command that is given as the solution."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from puzzlepad.execution.manifest import is_native_executable
from puzzlepad.languages import get_language
from puzzlepad.stress.package import roles, scope

# A compiler's default output, whose name does not identify its source.
_DEFAULT_EXECUTABLE_NAMES = ("a.out", "a.exe")
_SHELL_WORD = re.compile(r"""[^\s;&|<>()"']+""")
_is_file = os.path.isfile  # Unlike Path.is_file, it returns False for a name that is too long.


class SolutionFiles(NamedTuple):
    path: Path  # The source file that is named, or else the file that the command runs.
    # The named source file, or the one from which the executable was probably compiled.
    source: Path | None
    command_files: tuple[Path, ...] = ()


def find_solution_files(command: Sequence[str]) -> SolutionFiles:
    # An argument may be a shell's script, as in `sh -c "pypy3 sol.py"`.
    arguments = [
        word
        for argument in command[1:]
        for word in ([argument] if _is_file(argument) else _SHELL_WORD.findall(argument))
    ]
    words = [*_list_executable_paths(command[0]), *arguments]
    files = tuple(dict.fromkeys(Path(word) for word in words if _is_file(word)))
    # Besides files, `python3 -m sol` and `java Main` name sources.
    modules = [f"{name}.py" for option, name in pairwise(words) if option == "-m"]
    classes = [f"{word}.java" for word in arguments if Path(command[0]).stem == "java"]
    files += tuple(Path(name) for name in (*modules, *classes) if _is_file(name))
    if sources := [path for path in files if roles.is_program(path.name)]:
        source = min(sources, key=lambda path: roles.get_role(path.name) != "solution")
        return SolutionFiles(source, source, files)
    path = next((path for path in files if not path.is_absolute()), Path(command[0]))
    return SolutionFiles(path, _guess_source(path) if path in files else None, files)


def _list_executable_paths(name: str) -> list[str]:
    """Returns the paths that `name` may have if it is not found through PATH."""
    if sys.platform == "win32":
        return [name, f"{name}.exe"]
    return [name] if os.sep in name else []


def _guess_source(executable: Path) -> Path | None:
    """Returns the sibling with the stem of `executable`, or the only one that may be a solution."""
    siblings: list[Path] = []
    with suppress(OSError):
        siblings = sorted(
            path for path in executable.parent.iterdir() if roles.is_program(path.name)
        )
    if executable.name.lower() not in _DEFAULT_EXECUTABLE_NAMES:
        same_stem = [path for path in siblings if path.stem == executable.stem]
        if same_stem:
            return min(same_stem, key=lambda path: path.suffix.lower() == ".py")
    if not executable.parent.resolve().is_relative_to(Path.cwd().resolve()):
        return None  # It may be a system's program, such as /bin/cat.
    names = [path.name for path in siblings]
    if is_native_executable(executable):
        names = [name for name in names if get_language(name) not in ("python", "java")]
    candidates = [name for name in names if roles.get_role(name) == "solution"]
    candidates += scope.find_other_solutions(names, "")
    return executable.with_name(candidates[0]) if len(candidates) == 1 else None
