"""Lists the files in a problem's directory, within limits on depth and count."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import FileReadError, describe_os_error
from puzzlepad.stress.package import layout
from puzzlepad.stress.package.layout import SkippedFile

MAX_DEPTH = 5
MAX_FILE_COUNT = 200_000


def list_files(
    directory: Path,
    skipped: list[SkippedFile],
    should_enter: Callable[[str], bool] = lambda _: True,
) -> Iterator[str]:
    """Yields paths relative to `directory`, including broken symbolic links.

    Appends each subdirectory that is unreadable or deeper than MAX_DEPTH to `skipped`.
    `should_enter` selects among the top-level subdirectories, by name.
    """
    prefixes, file_count, visited = [""], 0, {Path(os.path.realpath(directory))}
    for prefix in prefixes:
        try:
            entries = list(os.scandir(directory / prefix))
        except NotADirectoryError:
            raise InputError(Message("cli.stress.not_directory", path=directory)) from None
        except OSError as error:
            if not prefix:
                raise FileReadError(directory, error) from None
            cause = Message("cli.stress.cause", cause=describe_os_error(error))
            skipped.append(SkippedFile(prefix, cause))
            continue
        if (file_count := file_count + len(entries)) > MAX_FILE_COUNT:
            raise InputError(
                Message("cli.stress.too_many_files", path=directory, limit=MAX_FILE_COUNT)
            )
        for entry in entries:
            if layout.is_hidden(entry.name):
                continue
            if not _is_directory(entry):
                if entry.is_symlink() or entry.is_file():
                    yield prefix + entry.name
            elif not (prefix or should_enter(entry.name)):
                continue
            elif prefix.count("/") >= MAX_DEPTH:
                too_deep = Message("cli.stress.too_deep", depth=MAX_DEPTH)
                skipped.append(SkippedFile(f"{prefix}{entry.name}/", too_deep))
            elif (real_path := Path(entry).resolve()) not in visited:
                visited.add(real_path)
                prefixes.append(f"{prefix}{entry.name}/")


def _is_directory(entry: os.DirEntry[str]) -> bool:
    """Unlike `entry.is_dir`, returns False for a symbolic link that loops or is inaccessible."""
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
