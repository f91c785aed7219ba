"""A separate process that cleans up after the command, even if SIGKILL ends it.

child_processes.py starts this file as a script, and writes one record per line to its stdin:

    start PID    a child leads a new session
    end PID      that session has been killed
    remove HEX   a temporary directory exists; HEX is its encoded path

Stdin reaches its end when the command exits. The watchdog then kills the remaining sessions and
removes the remaining directories.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator

TERMINATION_SECONDS = 0.2  # After SIGTERM, a compiler removes its temporary files.
BATCH_SECONDS = 0.02
MAX_ATTEMPT_COUNT = 20
RETRY_SECONDS = 0.05
HAS_PROC = sys.platform == "linux"


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    session_ids: set[int] = set()
    directories: list[str] = []
    for line in read_lines():
        action, value = line.decode().split()
        if action == "remove":
            directories.append(os.fsdecode(bytes.fromhex(value)))
        elif action == "start":
            session_ids.add(int(value))
        else:
            session_ids.discard(int(value))
    kill_processes(session_ids, directories)
    remove_directories(directories)


def read_lines() -> Iterator[bytes]:
    """Reads stdin in batches, so that a record does not cost each run a context switch."""
    partial_line = b""
    while chunk := os.read(0, 2**16):
        *lines, partial_line = (partial_line + chunk).split(b"\n")
        yield from lines
        time.sleep(BATCH_SECONDS)


def kill_processes(session_ids: set[int], directories: list[str]) -> None:
    if sys.platform != "win32":  # On Windows, closing the job objects has killed the processes.
        # Lists the processes before killing any, since an orphan loses its parent's pid.
        pids = find_processes(session_ids, directories)
        if send_signal({-session_id for session_id in session_ids}, signal.SIGTERM):
            time.sleep(TERMINATION_SECONDS)
        pids |= {-session_id for session_id in session_ids}
        for _ in range(MAX_ATTEMPT_COUNT):
            send_signal(pids, signal.SIGKILL)
            if not (pids := find_processes(session_ids, directories)):
                break
            time.sleep(RETRY_SECONDS)


def send_signal(pids: set[int], signal_number: int) -> bool:
    """Returns whether any of `pids` received the signal. A negative pid is a process group."""
    was_received = False
    for pid in pids:
        try:
            os.kill(pid, signal_number)
            was_received = True
        except OSError:
            pass
    return was_received


def find_processes(session_ids: set[int], directories: list[str]) -> set[int]:
    """Returns the pids in `session_ids` or `directories`, and their descendants. Linux only.

    The working directory identifies a run that has no record yet, or has left its session. A
    process with a controlling terminal, such as the user's shell, never matches by its directory.
    """
    prefixes = tuple(directory + suffix for directory in directories for suffix in ("/", " ("))
    pids: list[int] = []
    children_by_pid: dict[int, list[int]] = {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc") if HAS_PROC else [])):
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                state, *fields = file.read().rpartition(b")")[2].split()
            parent_pid, _, session_id, terminal = map(int, fields[:4])
            if state == b"Z":
                continue
            children_by_pid.setdefault(parent_pid, []).append(pid)
            if session_id in session_ids or (
                not terminal and f"{os.readlink(f'/proc/{pid}/cwd')}/".startswith(prefixes)
            ):
                pids.append(pid)
        except (OSError, ValueError):
            pass
    for pid in pids:
        pids += children_by_pid.pop(pid, [])
    return set(pids)


def remove_directories(directories: list[str]) -> None:
    """Retries, because Windows keeps a directory until the killed processes in it have exited."""
    for _ in range(MAX_ATTEMPT_COUNT):
        if not (directories := list(filter(os.path.exists, directories))):
            return
        import shutil

        for directory in directories:
            shutil.rmtree(directory, ignore_errors=True)
        time.sleep(RETRY_SECONDS)


if __name__ == "__main__":
    main()
