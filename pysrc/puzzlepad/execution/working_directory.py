"""Temporary working directories, which keep a program's writes away from the user's files.

Each has a private root, under which the files of a `Manifest` are copied to their own absolute
paths. A relative path therefore resolves as it does in the current directory, but to a copy.

Paths are strings here, because pathlib would double the cost of the check after each run.
"""

import os
import shlex
import shutil
import stat
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from puzzlepad.core.runs import MAX_WRITTEN_FILE_COUNT
from puzzlepad.execution.child_processes import create_temporary_directory
from puzzlepad.execution.file_io import decode_output
from puzzlepad.execution.manifest import Manifest, is_native_executable
from puzzlepad.execution.toolchains.cache import get_cache_directory
from puzzlepad.languages.named_files import is_output_name

# Entries get this modification time, so that a write changes it however coarse the clock is.
_OLD_TIMES = (10**9, 10**9)
_BLOCK_BYTES = 4096  # The disk space that an empty file or directory is assumed to use.

Signature = tuple[int, int, int]  # A file's mode, modification time and size.


class WorkingDirectory:
    """Serves one run at a time, and is reset between runs."""

    def __init__(self, root: str, manifest: Manifest) -> None:
        self.root = root
        self.manifest = manifest
        self.path = self.map_path(manifest.current_directory)
        self._originals = {self.map_path(path): path for path in manifest.files}
        self._directories: set[str] = set()
        self._entries_by_directory: dict[str, set[str]] = {}
        self._supplied_names: list[str] = []
        self._supplied_paths: list[str] = []
        self._signatures: dict[str, Signature | None] = {}
        for directory in manifest.directories:
            self._create_directory(self.map_path(directory))
        for path in self._originals:
            self._restore_file(path)
        self._record_directories(self._directories)

    def map_path(self, path: Path) -> str:
        """Returns the location of the copy of `path`, which is absolute."""
        drive = "".join(filter(str.isalnum, path.drive))
        return os.path.join(self.root, *filter(None, [drive]), *path.parts[1:])

    def unmap_paths(self, text: str) -> str:
        """Replaces the paths of copies in `text` with those of the user's files."""
        anchor = self.manifest.current_directory.anchor
        return text.replace(self.map_path(Path(anchor)) + os.sep, anchor)

    def supply_files(self, files: Sequence[tuple[str, str]]) -> None:
        """Writes `files`, by name and text, and removes those of the previous run."""
        names = [name for name, _ in files]
        if has_new_names := names != self._supplied_names:
            self._replace_supplied_files(names)
        for path, (_, text) in zip(self._supplied_paths, files, strict=True):
            # Mode "w" would truncate the file to 0 bytes, which makes some file systems flush it.
            with open(path, "r+b", buffering=0) as file:
                size = file.truncate(file.write(text.encode()))
            os.utime(path, _OLD_TIMES)
            old = None if has_new_names else self._signatures[path]
            self._signatures[path] = (old[0], old[1], size) if old else _read_signature(path)

    def find_changes(self) -> list[str]:
        """Returns the paths that the run has created, modified or removed."""
        changes = [path for path, old in self._signatures.items() if _read_signature(path) != old]
        if sys.platform == "win32":  # NTFS may delay the update of a directory's time.
            changes = list({*changes, *self._directories})
        for directory in self._directories.intersection(changes):
            changes += set(_list_directory(directory)) - self._entries_by_directory[directory]
        return changes

    def exceeds_limit(self, changes: Iterable[str], max_file_bytes: int) -> bool:
        """Whether one file has grown by more than `max_file_bytes`, or all by several times it."""
        total_bytes = 0
        for path, status in self._walk_changes(changes):
            old = self._signatures.get(path)
            growth = status.st_size - (old[2] if old else 0)
            total_bytes += max(growth, _BLOCK_BYTES)
            if growth > max_file_bytes or total_bytes > MAX_WRITTEN_FILE_COUNT * max_file_bytes:
                return True
        return False

    def read_written_files(
        self, changes: Iterable[str], max_file_bytes: int
    ) -> tuple[tuple[str, str], ...]:
        """Returns relative paths and texts. Files that are named like an output come first."""
        paths = {
            os.path.relpath(path, self.path).replace(os.sep, "/"): path
            for path, status in self._walk_changes(changes)
            if stat.S_ISREG(status.st_mode)
        }
        names = sorted(paths, key=lambda name: (not is_output_name(name), name.count("/"), name))
        written_files = []
        for name in names[:MAX_WRITTEN_FILE_COUNT]:
            with suppress(OSError), open(paths[name], "rb") as file:
                size = min(os.fstat(file.fileno()).st_size, max_file_bytes)
                written_files.append((name, decode_output(file.read(size))))
        return tuple(written_files)

    def undo_changes(self, changes: Sequence[str]) -> None:
        """Restores the paths in `changes`. After an OSError, the directory is unusable."""
        directories = self._directories.intersection(changes)
        for path in directories:
            # A directory that has been replaced by a symbolic link could lead to the user's files.
            old, new = self._signatures[path], _read_signature(path)
            if not (old and new and old[0] == new[0]):
                raise NotADirectoryError(f"the run replaced the directory {path!r}")
        for path in set(changes) - directories:
            _remove_entry(path)
            if path in self._supplied_paths:
                self._create_empty_file(path)
            else:
                self._restore_file(path)
            directories.add(os.path.dirname(path))
        self._record_directories(directories)

    def _replace_supplied_files(self, names: list[str]) -> None:
        paths = [os.path.normpath(f"{self.path}/{name}") for name in names]
        for path in set(self._supplied_paths).difference(paths):
            _remove_entry(path)
            self._restore_file(path)
        for path in set(paths).difference(self._supplied_paths):
            self._create_directory(os.path.dirname(path))
            _remove_entry(path)
            self._create_empty_file(path)
        self._supplied_names, self._supplied_paths = names, paths
        self._record_directories(self._directories)

    def _create_empty_file(self, path: str) -> None:
        open(path, "xb").close()
        self._signatures[path] = None  # `supply_files` records it after writing the text.

    def _walk_changes(self, changes: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
        paths = [path for path in changes if path not in self._directories]
        for path in paths:
            with suppress(OSError):
                status = os.lstat(path)
                yield path, status
                if stat.S_ISDIR(status.st_mode):
                    paths += _list_directory(path)

    def _create_directory(self, path: str) -> None:
        if path not in self._directories:
            if path != self.root:
                self._create_directory(os.path.dirname(path))
            os.makedirs(path, exist_ok=True)
            self._directories.add(path)

    def _restore_file(self, path: str) -> None:
        self._signatures.pop(path, None)
        if original := self._originals.get(path):
            with suppress(FileNotFoundError, PermissionError):
                _copy_file(original, path)
                self._signatures[path] = _read_signature(path)

    def _record_directories(self, paths: Iterable[str]) -> None:
        for path in paths:
            os.utime(path, _OLD_TIMES)
            self._signatures[path] = _read_signature(path)
            self._entries_by_directory[path] = set(_list_directory(path))


class WorkingDirectoryPool:
    """Reuses working directories, and creates one only if none with that manifest is idle."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._idle: dict[Manifest, list[WorkingDirectory]] = defaultdict(list)
        self._indices = count()

    def acquire_directory(
        self, manifest: Manifest, files: Sequence[tuple[str, str]]
    ) -> WorkingDirectory:
        if idle := self._idle[manifest]:
            directory = idle.pop()
        else:
            directory = WorkingDirectory(str(self.root / str(next(self._indices))), manifest)
        directory.supply_files(files)
        return directory

    def release_directory(self, directory: WorkingDirectory, changes: Sequence[str]) -> None:
        try:
            if changes:
                directory.undo_changes(changes)
        except OSError:
            shutil.rmtree(directory.root, ignore_errors=True)
        else:
            self._idle[directory.manifest].append(directory)


@contextmanager
def open_directory_pool() -> Iterator[WorkingDirectoryPool]:
    with create_temporary_directory("puzzlepad-", _choose_parent_directory()) as root:
        yield WorkingDirectoryPool(root.resolve())


def _choose_parent_directory() -> Path | None:
    """Returns None for the system's temporary directory, or the cache if that is mounted noexec."""
    if sys.platform == "linux" and os.statvfs(tempfile.gettempdir()).f_flag & os.ST_NOEXEC:
        return get_cache_directory()
    return None


def _copy_file(original: Path, path: str) -> None:
    status = original.stat()
    if sys.platform != "win32" and original.is_symlink() and is_native_executable(original):
        # An interpreter, as in a virtual environment, finds its libraries from its own path.
        Path(path).write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.quote(str(original))} "$@"\n'))
    else:
        shutil.copyfile(original, path)
    os.chmod(path, stat.S_IMODE(status.st_mode) & 0o777 | stat.S_IRUSR | stat.S_IWUSR)
    # The copy is dated a second earlier, so that a write in the same clock tick changes its time.
    os.utime(path, (status.st_atime, status.st_mtime - 1))


def _read_signature(path: str) -> Signature | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_mode, status.st_mtime_ns, status.st_size


def _list_directory(path: str) -> list[str]:
    try:
        return [f"{path}{os.sep}{name}" for name in os.listdir(path)]
    except OSError:
        return []


def _remove_entry(path: str) -> None:
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(os.lstat(path).st_mode):
            shutil.rmtree(path)
        else:
            os.unlink(path)
