"""Runs tasks concurrently, and hands out their results in queue order.

Runs may finish in any order. Because results are consumed in queue order, neither the batch size
nor timing changes what a stress test finds.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import Any, TypeVar

from puzzlepad.core.runs import Run, RunRequest
from puzzlepad.engine.cases import HelperProgramError

MAX_LOOKAHEAD = 200  # Finished tasks that may wait behind an unfinished one.

T = TypeVar("T")
Work = Generator[RunRequest, Run, T]  # Yields each request, receives its run, and returns a T.
Steps = Generator[None, None, T]  # Yields whenever it waits for a task, and returns a T.


class Task:
    """A `Work` in progress."""

    def __init__(self, work: Work[Any]) -> None:
        self._work = work
        self.request: RunRequest | None = None  # The pending request; None once it is done.
        self.result: Any = None
        self.error: HelperProgramError | None = None
        # Each program's latest run, kept until there is a result.
        self.last_runs: dict[str, tuple[RunRequest, Run]] = {}
        self.resume_work(None)

    def resume_work(self, run: Run | None) -> None:
        """Sends `run` to the work, and advances it to its next request. None starts it."""
        if run and self.request:
            self.last_runs[self.request.program] = self.request, run
        try:
            self.request = next(self._work) if run is None else self._work.send(run)
        except StopIteration as stop:
            self.request, self.result = None, stop.value
            self.last_runs.clear()
        except HelperProgramError as error:
            self.request, self.error = None, error


class _TaskQueue:
    """Starts each task only when it is first needed, so `works` may be infinite."""

    def __init__(self, works: Iterator[Work[Any]]) -> None:
        self._started: deque[Task] = deque()
        self._unstarted = works
        self._waiting: dict[RunRequest, list[Task]] = {}

    def peek_task(self) -> Task | None:
        return next(self._iterate_tasks(), None)

    def pop_task(self) -> Task:
        return self._started.popleft()

    def get_requests(self, max_count: int, is_last: Callable[[Task], bool]) -> list[RunRequest]:
        requests: dict[RunRequest, None] = {}
        for task in islice(self._iterate_tasks(), max_count + MAX_LOOKAHEAD):
            if task.request:
                requests[task.request] = None
            if len(requests) == max_count or (not task.request and is_last(task)):
                break
        return list(requests)

    def record_run(self, request: RunRequest, run: Run) -> bool:
        """Resumes the tasks that wait for `request`, and returns whether there were any."""
        tasks = self._waiting.pop(request, [])
        for task in tasks:
            task.resume_work(run)
            self._register_request(task)
        return bool(tasks)

    def _iterate_tasks(self) -> Iterator[Task]:
        yield from self._started
        for work in self._unstarted:
            self._started.append(task := Task(work))
            self._register_request(task)
            yield task

    def _register_request(self, task: Task) -> None:
        if task.request:
            self._waiting.setdefault(task.request, []).append(task)


class Scheduler:
    """A queue of tasks, and at most one priority task that suspends the queue."""

    def __init__(self) -> None:
        self._queue = self._previous_queue = _TaskQueue(iter(()))
        self._priority_queue: _TaskQueue | None = None

    def get_requests(self, max_count: int, is_last: Callable[[Task], bool]) -> list[RunRequest]:
        """Up to `max_count` pending requests, stopping at a finished task that `is_last`."""
        return (self._priority_queue or self._queue).get_requests(max_count, is_last)

    def record_run(self, request: RunRequest, run: Run) -> None:
        """The previous queue receives `run` too, so that a late result is still cached."""
        if not (self._priority_queue and self._priority_queue.record_run(request, run)):
            self._queue.record_run(request, run)
            self._previous_queue.record_run(request, run)

    def replace_queue(self, works: Iterator[Work[Any]]) -> None:
        self._previous_queue, self._queue = self._queue, _TaskQueue(works)

    def wait_for_task(self, is_expired: Callable[[], bool]) -> Steps[Task | None]:
        """Pops the first task once it is done. None if the queue is empty or `is_expired()`."""
        while not is_expired() and (task := self._queue.peek_task()):
            if not task.request:
                return self._queue.pop_task()
            yield
        return None

    def run_work(self, work: Work[T], is_expired: Callable[[], bool] = bool) -> Steps[T]:
        """Runs `work` as the priority task. Raises TimeoutError if `is_expired()` comes first."""
        self._priority_queue = _TaskQueue(iter([work]))
        task: Any = self._priority_queue.peek_task()
        while task.request and not is_expired():
            yield
        self._priority_queue = None
        if task.request or task.error:
            raise task.error or TimeoutError
        result: T = task.result
        return result
