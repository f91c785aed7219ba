"""Child processes and temporary directories that do not outlive the command; see watchdog.py."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from puzzlepad.execution import memory

if sys.platform == "win32":
    from puzzlepad.execution import windows_jobs

_watchdog_lock = Lock()


class ProcessTree(subprocess.Popen[bytes]):
    """A child in its own session or job object, which Ctrl+C does not reach. Call `close` after."""

    peak_bytes: int | None = None  # Set by `wait_and_measure`, if the child's own peak is known.

    def __init__(self, command: list[str], **options: Any) -> None:
        self._is_closed = False
        if sys.platform == "win32":
            super().__init__(command, creationflags=windows_jobs.CREATION_FLAGS, **options)
            self._job = windows_jobs.start_in_job(self.pid)
        else:
            _notify_watchdog("")
            super().__init__(command, start_new_session=True, **options)
            self._inherited_bytes = memory.get_inherited_bytes()
            _notify_watchdog(f"start {self.pid}\n")

    def wait_and_measure(self) -> int:
        """Like `wait`, but also sets `peak_bytes`. No other thread may wait for the child."""
        if sys.platform == "win32":
            self.wait()
            self.peak_bytes = self._job.read_peak_bytes() or None
        else:
            with suppress(ChildProcessError):  # An ignored SIGCHLD discards the child's status.
                _, status, usage = os.wait4(self.pid, 0)
                self.returncode = os.waitstatus_to_exitcode(status)
                peak_bytes = usage.ru_maxrss * memory.MAX_RSS_UNIT_BYTES
                self.peak_bytes = peak_bytes if peak_bytes > self._inherited_bytes else None
        return self.wait()

    def read_memory_bytes(self) -> int:
        """Returns a lower bound on the peak memory of the running child."""
        if sys.platform == "win32":
            return self._job.read_peak_bytes()
        return memory.read_resident_bytes(self.pid)

    def kill(self) -> None:
        """Kills the child and its descendants, except those that have left its process group."""
        if sys.platform == "win32":
            self._job.terminate()
            super().kill()
        else:
            self._signal_group(signal.SIGKILL)

    def terminate(self) -> None:
        if sys.platform == "win32":
            self.kill()
        else:
            self._signal_group(signal.SIGTERM)

    def close(self, grace_seconds: float = 0) -> None:
        """Waits up to `grace_seconds` for the child to exit, and then kills its process tree."""
        if self._is_closed:
            return
        if self.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                self.wait(grace_seconds)
        self.kill()
        self.wait()
        self._is_closed = True
        if sys.platform == "win32":
            self._job.close()
        else:
            _notify_watchdog(f"end {self.pid}\n")

    def _signal_group(self, signal_number: int) -> None:
        if sys.platform != "win32" and not self._is_closed:
            # macOS raises PermissionError when only zombies are left.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal_number)


@contextmanager
def create_temporary_directory(prefix: str, parent: Path | None = None) -> Iterator[Path]:
    _notify_watchdog("")
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as name:
        remove_at_exit(Path(name))
        yield Path(name)


def remove_at_exit(directory: Path) -> None:
    _notify_watchdog(f"remove {os.fsencode(directory.resolve()).hex()}\n")


def _notify_watchdog(record: str) -> None:
    """An empty `record` only starts the watchdog, so that the next record follows without delay."""
    with _watchdog_lock, suppress(OSError):
        pipe = _start_watchdog().stdin
        if pipe and record:
            pipe.write(record.encode())


@cache
def _start_watchdog() -> subprocess.Popen[bytes]:
    script = Path(__file__).absolute().with_name("watchdog.py")
    creation_flags = 0
    if sys.platform == "win32":
        creation_flags = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-I", "-S", script],
        cwd=script.anchor,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
        creationflags=creation_flags,
    )
