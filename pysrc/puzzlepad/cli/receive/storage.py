"""Writes a received problem's samples and settings, and never replaces a file."""

import errno
import os
import re
from itertools import count
from pathlib import Path

from puzzlepad.cli.stress import discovery
from puzzlepad.cli.stress.metadata import read_metadata
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import describe_os_error, read_bytes
from puzzlepad.stress.package import cph, layout, roles, scope
from puzzlepad.stress.package.companion import CompanionTask
from puzzlepad.stress.package.settings import format_settings, parse_settings

MAX_DIRECTORY_NAME_LENGTH = 60
_WINDOWS_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(?:com|lpt)\w", re.IGNORECASE)


def check_destination(root: Path) -> None:
    """Raises InputError if `root` cannot be written, so that the user does not wait in vain."""
    existing = next(filter(os.path.lexists, (root, *root.parents)))
    if not existing.is_dir():
        raise InputError(Message("receive.not_directory", path=existing))
    if not os.access(existing, os.W_OK | os.X_OK):
        raise _create_write_error(root, PermissionError(errno.EACCES, ""))


def choose_directory(task: CompanionTask, root: Path) -> Path:
    """Returns `root`, or a subdirectory of it if `task` would mix with another problem there."""
    if _has_same_problem(task, root) or (task.batch_size <= 1 and _is_vacant(task, root)):
        return root
    name = _get_directory_name(task.settings.name)
    candidates = (root / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(
        path
        for path in candidates
        if not os.path.lexists(path)
        or (path.is_dir() and (_has_same_problem(task, path) or _is_vacant(task, path)))
    )


def save_task(task: CompanionTask, directory: Path) -> list[Path]:
    """Creates the missing files. Returns the existing ones whose text differs, which are kept."""
    kept_paths = []
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name, text in _list_files(task).items():
            path, data = directory / name, text.encode()
            try:
                with path.open("xb") as file:
                    file.write(data)
            except FileExistsError:
                if not path.is_file() or read_bytes(str(path), len(data)) != data:
                    kept_paths.append(path)
    except OSError as error:
        raise _create_write_error(directory, error) from None
    return kept_paths


def _list_files(task: CompanionTask) -> dict[str, str]:
    """The settings come first, so that a second attempt completes an interrupted one."""
    files = {roles.SETTINGS_FILE: format_settings(task.settings)}
    for number, text, answer in task.samples:
        files[f"sample{number}.in"] = text
        if answer is not None:
            files[f"sample{number}.out"] = answer
    return files


def _has_same_problem(task: CompanionTask, directory: Path) -> bool:
    """Both fields are compared, since the problems of one contest may share a URL."""
    try:
        settings = read_metadata(directory / roles.SETTINGS_FILE, parse_settings)
    except InputError:
        return False
    return (settings.name, settings.url) == (task.settings.name, task.settings.url)


def _is_vacant(task: CompanionTask, directory: Path) -> bool:
    """Whether `directory` has no problem's tests or settings. It may have programs."""
    if not directory.exists():
        return True
    names = (*_list_files(task), *layout.METADATA_FILES, cph.DIRECTORY_NAME)
    if discovery.is_home_directory(directory) or any(
        os.path.lexists(directory / name) for name in names
    ):
        return False
    return "test" not in map(roles.get_role, discovery.list_nearby_files(directory, "", []))


def _get_directory_name(problem_name: str) -> str:
    """Returns one portable path component, which no tool takes for an option or a role."""
    name = "-".join(re.findall(r"[^\W_]+", problem_name))[:MAX_DIRECTORY_NAME_LENGTH].rstrip("-")
    is_reserved = (
        _WINDOWS_DEVICE_NAME.fullmatch(name)
        or layout.is_hidden(name)
        or scope.is_component_directory(name)
    )
    return f"problem-{name}" if is_reserved else name or "problem"


def _create_write_error(path: Path, error: OSError) -> InputError:
    return InputError(Message("cli.cannot_write", path=path, cause=describe_os_error(error)))
