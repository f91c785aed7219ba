"""Selects a solution's files when no directory is named. Its own may hold many problems."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

from puzzlepad.cli.stress.directory_listing import list_files
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import FileReadError, read_bytes
from puzzlepad.stress.package import roles, scope
from puzzlepad.stress.package.layout import METADATA_FILES, SkippedFile
from puzzlepad.stress.package.loader import EXECUTABLE_NAME

MAX_BUILD_SCRIPT_BYTES = 2**16  # How much of a `*.spec` file is searched for _BUILD_SCRIPT.
# A line of PyInstaller's, RPM's or Buildozer's `*.spec` file, which no input spec can have.
_BUILD_SCRIPT = re.compile(rb"^(?:\w+ = Analysis\(|%description\b|\[app\])", re.MULTILINE)


def is_build_script(directory: Path, path: str) -> bool:
    """Whether `path` has the suffix of an input spec, but belongs to a packaging tool."""
    if path.lower().endswith(roles.SPEC_SUFFIX):
        with suppress(FileReadError):
            data = read_bytes(str(directory / path), MAX_BUILD_SCRIPT_BYTES)
            return bool(_BUILD_SCRIPT.search(data))
    return False


def find_problem_directory(source: Path) -> Path | None:
    """Returns the only directory beside `source` that has its name and a settings file.

    Raises InputError if an answer file beside `source` has its name too, since either may be left
    from an earlier contest.
    """
    with suppress(OSError):
        entries = sorted(source.parent.iterdir())
        matches = [
            path
            for path in entries
            if scope.is_directory_named_after(path.name, source.name)
            and os.path.isfile(path / roles.SETTINGS_FILE)  # noqa: PTH113 (Path.is_file may raise)
        ]
        if len(matches) != 1:
            return None
        for path in entries:
            is_answer = roles.get_role(path.name) == "answer" and path.name != EXECUTABLE_NAME
            if is_answer and scope.is_named_after(path.name, {source.stem.lower()}):
                fields = {"directory": matches[0], "path": path, "parent": source.parent}
                raise InputError(Message("package.ambiguous_directory", **fields))
        return matches[0]
    return None


def is_home_directory(directory: Path) -> bool:
    return directory.resolve() == Path(os.path.expanduser("~")).resolve()  # noqa: PTH111


def list_nearby_files(directory: Path, solution_name: str, skipped: list[SkippedFile]) -> list[str]:
    """Lists `directory`, and only the subdirectories whose names promise a problem's files."""
    is_home = is_home_directory(directory)

    def should_enter(name: str) -> bool:
        is_named = name.lower() == Path(solution_name).stem.lower()
        return is_named or (not is_home and scope.is_data_directory(name))

    return list(list_files(directory, skipped, should_enter))


def select_own_files(
    directory: Path, solution_name: str, skipped: list[SkippedFile], *, has_cph_problem: bool
) -> list[str]:
    """Returns the files that evidently belong to the solution. Appends the unclear to `skipped`."""
    paths = list_nearby_files(directory, solution_name, skipped)
    other_solutions = scope.find_other_solutions(paths, solution_name)
    is_home = is_home_directory(directory)
    if roles.SETTINGS_FILE in paths and not (has_cph_problem and other_solutions) and not is_home:
        return paths  # The settings file declares that the directory is one problem.
    own_stems = {Path(solution_name).stem.lower()}
    own = {path for path in paths if scope.is_named_after(path, own_stems)}
    if is_home or other_solutions:
        unclear_roles = set(get_args(roles.Role)) - {"solution", "header"}
    elif "test" in map(roles.get_role, own):
        unclear_roles = {"test", "answer"}  # Beside a1.in, b1.in is not a test of a.cpp.
    else:
        return paths
    unclear = {
        path
        for path in paths
        if path not in own and (roles.get_role(path) in unclear_roles or path in METADATA_FILES)
    }
    other_stems = {Path(path).stem.lower() for path in other_solutions}
    cause = Message("package.skipped.unclear_owner", directory=directory)
    skipped += (
        SkippedFile(path, cause)
        for path in sorted(unclear)
        if roles.get_role(path) != "answer"
        and not (solution_name and scope.is_named_after(path, other_stems))
    )
    return [path for path in paths if path not in unclear]
