"""Stores failing inputs beside the build cache, where concurrent commands may share them.

The directory is flat, and each file is written by an atomic rename, so processes need no lock. A
failure is KEY-HASH.in with KEY-HASH.json, where HASH covers both files' contents. An I/O error only
makes the store forget.
"""

import hashlib
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from puzzlepad.execution.toolchains.cache import get_cache_directory

DIRECTORY_VARIABLE = "PUZZLEPAD_FAILURE_DIRECTORY"  # If it is set but empty, nothing is stored.
MAX_FAILURE_COUNT = 30  # For each key.
MAX_INPUT_BYTES = 16 * 2**20
MAX_ENTRY_COUNT = 1_000  # For all keys together, as is MAX_TOTAL_BYTES.
MAX_TOTAL_BYTES = 128 * 2**20
_PREFIX = "failure-"  # Eviction removes no file without it, since the user may name the directory.


class StoredFailure(NamedTuple):
    text: str
    context: Any  # The JSON value that it was added with.
    path: Path  # A file that holds `text`.
    timestamp: float


class FailureStore:
    """The failures and records of one `key`, which identifies a problem or a file."""

    def __init__(self, key: str) -> None:
        self._directory = _get_store_directory()
        self._prefix = f"{_PREFIX}{compute_checksum(key)}-"

    def list_failures(self) -> list[StoredFailure]:
        """Returns the intact failures, the oldest first."""
        failures = []
        for path in self._list_input_paths():
            with suppress(OSError, ValueError):
                text = path.read_bytes().decode()
                context = json.loads(path.with_suffix(".json").read_bytes())
                if path.stem == self._get_stem(text, context):
                    failures.append(StoredFailure(text, context, path, path.stat().st_mtime))
        return sorted(failures, key=lambda failure: (failure.timestamp, failure.path))

    def add_failure(self, text: str, context: Any = None) -> Path | None:
        """Returns the file that holds `text`, or None if it could not be stored."""
        with suppress(OSError, ValueError):
            if self._directory and len(data := text.encode()) <= MAX_INPUT_BYTES:
                path = self._directory / f"{self._get_stem(text, context)}.in"
                _write_atomically(path.with_suffix(".json"), json.dumps(context).encode())
                _write_atomically(path, data)
                self.remove_failures(self.list_failures()[:-MAX_FAILURE_COUNT])
                _evict_entries(self._directory)
                return path
        return None

    def remove_failures(self, failures: Iterable[StoredFailure]) -> None:
        for failure in failures:
            _remove_files([failure.path, failure.path.with_suffix(".json")])

    def read_checksums(self) -> list[str]:
        """Returns the list that `write_checksums` last stored for this key."""
        with suppress(OSError, ValueError):
            if self._directory:
                return (self._directory / f"{self._prefix}checksums").read_text("ascii").split()
        return []

    def write_checksums(self, checksums: list[str]) -> None:
        with suppress(OSError):
            if self._directory and checksums != self.read_checksums():
                path = self._directory / f"{self._prefix}checksums"
                _write_atomically(path, "\n".join(checksums).encode())
                _evict_entries(self._directory)

    def _list_input_paths(self) -> list[Path]:
        with suppress(OSError):
            if self._directory:
                return list(self._directory.glob(f"{self._prefix}*.in"))
        return []

    def _get_stem(self, text: str, context: Any) -> str:
        return self._prefix + compute_checksum(json.dumps(context) + text)


def compute_checksum(content: str | bytes) -> str:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def _get_store_directory() -> Path | None:
    if (configured := os.environ.get(DIRECTORY_VARIABLE)) is None:
        return get_cache_directory().with_name("failures")
    return Path(configured).absolute() if configured else None


def _write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary_path = tempfile.mkstemp(prefix=_PREFIX, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        Path(temporary_path).replace(path)
    finally:
        _remove_files([Path(temporary_path)])


def _remove_files(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _evict_entries(directory: Path) -> None:
    """Removes the oldest entries, until the rest fit in MAX_ENTRY_COUNT and MAX_TOTAL_BYTES."""
    files_by_stem: dict[str, list[tuple[float, int, Path]]] = defaultdict(list)
    for path in directory.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # Another process may be evicting the same file.
            status = path.stat()
            files_by_stem[path.stem].append((status.st_mtime, status.st_size, path))
    total_bytes = 0
    for index, files in enumerate(sorted(files_by_stem.values(), key=max, reverse=True)):
        total_bytes += sum(size for _, size, _ in files)
        if index >= MAX_ENTRY_COUNT or total_bytes > MAX_TOTAL_BYTES:
            _remove_files(path for _, _, path in files)
