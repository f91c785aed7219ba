"""Emulates `threading` in a single-threaded interpreter.

Contest code starts a thread to get a larger stack, so `Thread.start` runs the thread synchronously.
A thread that blocks cannot be resumed, so it is unwound and recorded as blocked. That matches a
judge if the thread is never notified. If it is notified, the run is unsupported.
"""

import threading
from collections.abc import Callable
from typing import Any, NoReturn


class ConcurrencyRequired(BaseException):
    """The program needs threads to run concurrently."""


class Deadlock(BaseException):
    """No thread remains that could end this wait."""


class ThreadEmulator:
    def __init__(self, real_sleep: Callable[[float], None]) -> None:
        self._real_sleep = real_sleep
        self.reset_state()

    def reset_state(self) -> None:
        self.errors: list[BaseException] = []  # The uncaught exceptions of threads, in order.
        # Stored as well as raised, since a bare `except` in the program may catch it.
        self.fatal_error: ConcurrencyRequired | Deadlock | None = None
        self._running: list[threading.Thread] = []
        self._blocked: dict[threading.Thread, Deadlock] = {}

    def create_patches(self) -> dict[object, dict[str, object]]:
        def start_thread(thread: threading.Thread) -> None:
            self._running.append(thread)
            try:
                thread.run()
            except (SystemExit, Deadlock):
                pass
            except Exception as error:
                self.errors.append(error)
            finally:
                self._running.pop()

        def join_thread(thread: threading.Thread, timeout: float | None = None) -> None:
            if thread in self._running:
                self._raise_concurrency_required()
            if thread in self._blocked:
                self._block_thread(timeout, self._blocked[thread])

        def wait_for_condition(condition: Any, timeout: float | None = None) -> bool:
            if self._running and timeout is None:
                condition._waiters.append(self)  # `notify` will call `release`.
            self._block_thread(timeout, Deadlock())
            return False

        return {
            threading.Thread: {
                "start": start_thread,
                "join": join_thread,
                "is_alive": lambda thread: thread in self._running or thread in self._blocked,
            },
            threading.Condition: {"wait": wait_for_condition},
        }

    def sleep_in_thread(self, seconds: float) -> None:
        """Shims `time.sleep`. Sleeping outside the main thread (a watchdog) is unsupported."""
        if self._running and seconds > 0:
            self._raise_concurrency_required()
        self._real_sleep(seconds)

    def release(self) -> NoReturn:
        """Called by `Condition.notify` to wake a blocked thread, which cannot be resumed."""
        self._raise_concurrency_required()

    def join_all_threads(self) -> None:
        """Reports a deadlock if a non-daemon thread is blocked, as CPython joins those at exit."""
        for thread, deadlock in self._blocked.items():
            if not thread.daemon:
                self.fatal_error = self.fatal_error or deadlock

    def _block_thread(self, timeout: float | None, deadlock: Deadlock) -> None:
        if timeout is not None:
            return self.sleep_in_thread(max(timeout, 0))
        if self._running:
            self._blocked.setdefault(self._running[-1], deadlock)
        else:
            self.fatal_error = self.fatal_error or deadlock
        raise deadlock

    def _raise_concurrency_required(self) -> NoReturn:
        self.fatal_error = self.fatal_error or ConcurrencyRequired()
        raise self.fatal_error
