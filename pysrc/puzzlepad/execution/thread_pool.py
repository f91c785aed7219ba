"""A pool of daemon threads. They are reused, since starting three costs as much as a short run.

ThreadPoolExecutor joins its threads at exit, which would hang on a thread that is reading a pipe
that a detached process holds open.
"""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread

_idle_queues: list[SimpleQueue["BackgroundTask"]] = []  # One for each idle thread.


class BackgroundTask:
    """Calls `function` on an idle thread, or on a new one, and then sets `done_event`."""

    def __init__(self, function: Callable[[], None]) -> None:
        self.function = function
        self.done_event = Event()
        try:
            queue = _idle_queues.pop()
        except IndexError:
            queue = SimpleQueue()
            Thread(target=_process_tasks, args=[queue], daemon=True).start()
        queue.put(self)


def _process_tasks(queue: SimpleQueue[BackgroundTask]) -> None:
    while True:
        task = queue.get()
        try:
            task.function()
        finally:
            task.done_event.set()
        del task  # The task references a run's output, which may be large.
        _idle_queues.append(queue)
