"""Detects changes to a problem's files. It is the only module that needs `watchfiles`.

An event only triggers a comparison of file statuses. An editor that saves by renaming, a file that
does not exist yet and an unrelated file in the same directory therefore need no special case.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple, Self

import watchfiles

from puzzlepad.stress.package import cph, layout, roles, scope

STEP_MS = 15  # The events of one save arrive within this time of each other.
DEBOUNCE_MS = 100  # The maximum delay while events keep arriving.
TIMEOUT_MS = 200
CLOCK_MARGIN_NS = 10**7  # A file's timestamp may lag the system clock by one kernel tick.


class _FileStatus(NamedTuple):
    change_time_ns: int
    size: int
    inode: int


class _Snapshot(NamedTuple):
    statuses: dict[Path, _FileStatus | None]  # Of the watched files. None if a file is missing.
    # The files in `directories` whose names give them a role. Their contents are not compared,
    # since one of them may be this command's redirected output.
    candidates: set[Path]
    directories: set[Path]


class FileWatcher:
    """A context manager whose thread calls `on_change` after a change to the problem.

    That is a change to a watched file, or a new test or helper program beside one.
    """

    def __init__(self, paths: Iterable[Path], on_change: Callable[[], None]) -> None:
        self.error: Exception | None = None  # Set before the last `on_change`, if watching fails.
        self._on_change = on_change
        self._lock = Lock()
        self._snapshot = _take_snapshot(map(Path.absolute, paths))
        self._stop_event = Event()
        self._thread = Thread(target=self._watch_until_stopped, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_event.set()
        self._thread.join()

    def add_paths(self, paths: Iterable[Path], read_time_ns: int) -> None:
        """Also watches `paths`. Calls `on_change` if one has changed since `read_time_ns`."""
        with self._lock:
            previous = self._snapshot
            if not (new_paths := set(map(Path.absolute, paths)).difference(previous.statuses)):
                return
            added = _take_snapshot(new_paths)
            new_directories = added.directories - previous.directories
            self._snapshot = _Snapshot(
                previous.statuses | added.statuses,
                previous.candidates.union(_list_candidates(new_directories)),
                previous.directories | new_directories,
            )
        statuses = filter(None, added.statuses.values())
        if any(status.change_time_ns > read_time_ns - CLOCK_MARGIN_NS for status in statuses):
            self._on_change()

    def _watch_until_stopped(self) -> None:
        try:
            while not self._stop_event.is_set():
                try:
                    self._watch_directories()
                except FileNotFoundError:  # A directory was removed after it was listed.
                    self._compare_snapshots()
        except Exception as error:
            self.error = error
            self._on_change()

    def _watch_directories(self) -> None:
        """Returns when the directories to watch have changed."""
        directories = self._snapshot.directories
        batches = watchfiles.watch(
            *directories,
            watch_filter=None,
            debounce=DEBOUNCE_MS,
            step=STEP_MS,
            stop_event=self._stop_event,
            rust_timeout=TIMEOUT_MS,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=True,
        )
        for index, changes in enumerate(batches):
            # The first comparison finds a change from before the directories were watched.
            if changes or not index:
                self._compare_snapshots()
            # A directory that was removed and created again needs a new watch.
            is_replaced = any(Path(path) in directories for _, path in changes)
            if is_replaced or self._snapshot.directories != directories:
                return

    def _compare_snapshots(self) -> None:
        with self._lock:
            previous = self._snapshot
            current = self._snapshot = _take_snapshot(previous.statuses)
        if (current.statuses, current.candidates) != (previous.statuses, previous.candidates):
            self._on_change()


def _take_snapshot(paths: Iterable[Path]) -> _Snapshot:
    statuses = {path: _read_status(path) for path in paths}
    directories = set()
    for path in statuses:
        # A save through a symbolic link may replace either the link or its target.
        for target in (path, Path(os.path.realpath(path))) if os.path.islink(path) else (path,):  # noqa: PTH114
            directories.add(next(filter(os.path.isdir, (target, *target.parents))))
    directories = set(map(Path.resolve, directories))
    for path in list(_list_entries(directories)):
        # A tool or the user may create the problem's first test in such a subdirectory.
        may_hold_tests = path.name == cph.DIRECTORY_NAME or scope.is_data_directory(path.name)
        if may_hold_tests and os.path.isdir(path):  # noqa: PTH112
            directories.add(path.resolve())
    return _Snapshot(statuses, set(_list_candidates(directories)), directories)


def _list_candidates(directories: Iterable[Path]) -> Iterator[Path]:
    for path in _list_entries(directories):
        is_metadata = path.name in layout.METADATA_FILES or path.suffix == ".prob"
        has_role = roles.get_role(f"{path.parent.name}/{path.name}") not in (None, "solution")
        if is_metadata or (has_role and not layout.is_hidden(path.name)):
            yield path


def _list_entries(directories: Iterable[Path]) -> Iterator[Path]:
    for directory in directories:
        with suppress(OSError):
            yield from directory.iterdir()


def _read_status(path: Path) -> _FileStatus | None:
    with suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            change_time_ns = max(status.st_mtime_ns, status.st_ctime_ns)
            return _FileStatus(change_time_ns, status.st_size, status.st_ino)
    return None
