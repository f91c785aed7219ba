"""Caches builds in the user's cache directory, which concurrent commands may share.

A key holds what is known before a build: the tool, its flags and the source's path. The build's
dependencies are known only afterwards, and are listed in a file named by the key's hash. An entry
is a directory named by the hash of the key and the dependencies' contents. It is created by an
atomic rename and is immutable, so processes need no lock. Threads lock only to avoid repeated work.
"""

import atexit
import hashlib
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from puzzlepad.execution.child_processes import create_temporary_directory, remove_at_exit

MAX_CACHE_BYTES = 2**30  # A precompiled header takes about 150 MB.
IN_USE_SECONDS = 3600  # Another command may still be running an entry this recent.
EVICTION_INTERVAL_SECONDS = 600  # Measuring thousands of entries takes as long as a build.

_locks_by_key: dict[str, Lock] = {}


class CacheEntry(NamedTuple):
    directory: Path
    dependencies: list[Path]


def get_or_build(key: object, build: Callable[[Path], Sequence[Path]]) -> CacheEntry:
    """On a miss, calls `build`, which fills an empty directory and returns its dependencies."""
    with _locks_by_key.setdefault(_compute_hash(key, []), Lock()):
        return _get_or_build_unlocked(key, build)


def cache_files(texts: Mapping[str, str]) -> Path:
    """Returns a cached directory with one file for each name and text in `texts`."""

    def write_files(directory: Path) -> list[Path]:
        for name, text in texts.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(text.encode(errors="surrogateescape"))
        return []

    return get_or_build(texts, write_files).directory


def _get_or_build_unlocked(key: object, build: Callable[[Path], Sequence[Path]]) -> CacheEntry:
    root = get_cache_directory()
    listing = root / f"{_compute_hash(key, [])}.json"
    with suppress(OSError, ValueError):
        files = [Path(name) for name in json.loads(listing.read_bytes())]
        directory = root / _compute_hash(key, files)
        os.utime(directory)
        os.utime(listing)
        return CacheEntry(directory, files)

    with create_temporary_directory("building-", root) as temporary_directory:
        build_directory = Path(temporary_directory, "entry")
        build_directory.mkdir()
        start_time = build_directory.stat().st_mtime_ns
        files = list(build(build_directory))
        directory = root / _compute_hash(key, files)
        # A file that was saved during the build may differ from what the compiler read.
        if any(start_time < file.stat().st_mtime_ns <= time.time_ns() for file in files):
            directory = root / f"once-{temporary_directory.name}"
        try:
            build_directory.rename(directory)
        except OSError:
            if not directory.is_dir():  # Otherwise another process has just created this entry.
                raise
        os.utime(directory)
        Path(temporary_directory, "listing").write_text(json.dumps(list(map(str, files))))
        Path(temporary_directory, "listing").replace(listing)
    _evict_entries(root)
    return CacheEntry(directory, files)


def get_cache_directory() -> Path:
    with suppress(OSError, RuntimeError):
        directory = _get_user_cache_directory() / "puzzlepad" / "builds"
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(directory, os.W_OK):
            return directory
    return _create_temporary_cache()


def _get_user_cache_directory() -> Path:
    configured = Path(os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME", ""))
    if configured.is_absolute():
        return configured
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")


@cache
def _create_temporary_cache() -> Path:
    directory = tempfile.mkdtemp(prefix="puzzlepad-builds-")
    remove_at_exit(Path(directory))
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    (builds := Path(directory, "builds")).mkdir()
    return builds


def _compute_hash(key: object, files: Sequence[Path]) -> str:
    contents = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    return hashlib.sha256(ascii((key, contents)).encode()).hexdigest()[:32]


def _evict_entries(root: Path) -> None:
    """Removes the least recently used entries in `root`, until the rest fit in MAX_CACHE_BYTES."""
    stamp = root.with_name(f"{root.name}-trimmed")
    with suppress(OSError):
        if 0 <= time.time() - stamp.stat().st_mtime < EVICTION_INTERVAL_SECONDS:
            return
    with suppress(OSError):
        stamp.touch()
    entries = []
    for path in root.iterdir():
        with suppress(OSError):  # Another process may be evicting the same entry.
            size = sum(part.stat().st_size for part in (path, *path.rglob("*")))
            entries.append((path.stat().st_mtime, size, path))
    total = 0
    for last_used, size, path in sorted(entries, reverse=True):
        total += size
        if total > MAX_CACHE_BYTES and last_used < time.time() - IN_USE_SECONDS:
            # Renames before deleting, so that no process finds a partial entry.
            with suppress(OSError), tempfile.TemporaryDirectory(dir=root) as trash_directory:
                path.rename(Path(trash_directory, "old"))
