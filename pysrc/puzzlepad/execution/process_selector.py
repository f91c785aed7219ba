"""Waits for the next of several runs to exit.

A run normally has threads that read its output, but these cost more than a short run does. A forked
run therefore starts without threads: its pipes buffer its output, and its fork server reports its
exit. It gets threads only if it lasts longer than MAX_UNTHREADED_SECONDS.
"""

import os
import select
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock

from puzzlepad.execution.process import RunProcess

MAX_UNTHREADED_SECONDS = 0.02


class ProcessSelector:
    def __init__(self) -> None:
        self._exited: SimpleQueue[RunProcess] = SimpleQueue()
        self._unthreaded: dict[int, RunProcess] = {}  # Keyed by `RunProcess.channel`.
        self._wakeup_fd: int | None = None  # An eventfd with which a thread interrupts `poll`.
        self._wakeup_lock = Lock()  # A closed descriptor's number may be reused by another file.

    def register_process(self, process: RunProcess) -> None:
        if (channel := process.channel) is None:
            process.start_threads(self._report_exit)
        else:
            self._unthreaded[channel] = process

    def cancel_process(self, process: RunProcess) -> None:
        if process.channel is not None and self._unthreaded.get(process.channel) is process:
            del self._unthreaded[process.channel]
        process.cancel_run()

    def wait_for_exit(self, timeout: float) -> RunProcess | None:
        """Returns an exited process, possibly a cancelled one, or None within `timeout` seconds."""
        if timeout and self._unthreaded:
            self._poll_channels(timeout)
            timeout = 0
        with suppress(Empty):
            return self._exited.get(timeout=timeout)
        return None

    def close(self) -> None:
        with self._wakeup_lock:
            if self._wakeup_fd is not None:
                os.close(self._wakeup_fd)
                self._wakeup_fd = None

    def _report_exit(self, process: RunProcess) -> None:
        self._exited.put(process)
        with self._wakeup_lock:
            if sys.platform == "linux" and self._wakeup_fd is not None:
                os.eventfd_write(self._wakeup_fd, 1)

    def _poll_channels(self, timeout: float) -> None:
        if sys.platform != "linux":
            raise NotImplementedError(f"fork servers need Linux, not {sys.platform}")
        if self._wakeup_fd is None:
            self._wakeup_fd = os.eventfd(0)
        poll = select.poll()
        for channel in (self._wakeup_fd, *self._unthreaded):
            poll.register(channel, select.POLLIN)
        timeout = min(timeout, MAX_UNTHREADED_SECONDS / 2) if self._exited.empty() else 0
        for channel, _ in poll.poll(1000 * timeout):
            if channel == self._wakeup_fd:
                os.eventfd_read(channel)
            elif (process := self._unthreaded.pop(channel)).finish_without_threads():
                self._exited.put(process)
            else:
                process.start_threads(self._report_exit)
        for channel, process in list(self._unthreaded.items()):
            if time.monotonic() > process.start_time + MAX_UNTHREADED_SECONDS:
                del self._unthreaded[channel]
                process.start_threads(self._report_exit)
