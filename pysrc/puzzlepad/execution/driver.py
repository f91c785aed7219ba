"""Drives the engine by running its requests on every core, until it is done or a signal arrives."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.engine.phase_timer import PhaseTimer
from puzzlepad.engine.result_cache import hash_input
from puzzlepad.engine.scheduler import T, Task, Work
from puzzlepad.execution.pool import ProcessPool, ProgramsByName, open_pool
from puzzlepad.execution.program import LocalProgram
from puzzlepad.execution.toolchains.tools import cancel_event

# While runs are short, this many are started beyond the core count, so that no core idles while
# the driver judges an output.
EXTRA_RUN_COUNT = 6


class DriverResult(NamedTuple):
    stop_signal: int  # The number of the signal that stopped the stress test, or 0.
    hints: list[Message]  # Likely causes of the failure that its verdict cannot show.
    unchecked_run_count: int  # Runs that finished only when retried without sanitizers.


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def drive_engine(
    engine: StressTestEngine,
    programs: ProgramsByName,
    phase_seconds: float,
    on_tick: Callable[[], None],
) -> DriverResult:
    """Runs `engine` with `phase_seconds` for each phase. Calls `on_tick` after every wait."""
    core_count = count_cores()
    hints_by_input: dict[int, list[Message]] = {}
    reused: set[RunRequest] = set()  # Running requests whose process may have served earlier runs.
    can_reuse = True
    with record_signals() as signals, open_pool(programs) as pool:
        timer = PhaseTimer(engine, phase_seconds)
        while not engine.done and (not signals or _can_finish_verification(engine, signals)):
            if engine.runs_interfere and can_reuse:
                can_reuse = False
                reused.clear()
                pool.disable_process_reuse()
            extra_count = EXTRA_RUN_COUNT if pool.has_short_runs else 0
            requests = engine.get_requests(core_count + extra_count)
            timer.charge_elapsed_time()
            # Once its phase has expired, the engine requests only the runs that it needs to finish.
            is_time_up = timer.is_expired or (signals and engine.phase != "attributing")
            is_overdue = is_time_up and not (engine.is_confirming or engine.is_phase_expired)
            if is_overdue and not (requests := _select_awaited_requests(engine, requests, pool)):
                engine.expire_phase()
                continue
            is_fresh = engine.is_confirming or engine.phase == "rerunning"
            is_fresh = is_fresh or any(request.is_isolated for request in requests)
            reused.intersection_update(requests)
            if can_reuse and not is_fresh:
                reused.update(each for each in requests if programs[each.program].can_reuse_process)
            time_limits = {request: engine.get_time_limit(request) for request in requests}
            pool.set_requests(time_limits, is_fresh=is_fresh)
            completed = pool.wait_for_run()
            timer.charge_elapsed_time()
            while completed:
                request, run, hints = completed
                if request.program == SOLUTION and (hints or hints_by_input):
                    hints_by_input[hash_input(request.stdin)] = hints
                if request in reused:
                    run = run._replace(is_reused=True)
                engine.record_run(request, run)
                reused.discard(request)
                del completed, run  # Frees a large output before the next one is read.
                completed = pool.wait_for_run(timeout=0)
            on_tick()
    failure = engine.get_result().failure
    hints = hints_by_input.get(hash_input(failure.text), []) if failure else []
    return DriverResult(signals[0] if signals else 0, hints, pool.unchecked_run_count)


def run_request(program: LocalProgram, request: RunRequest, time_limit: float) -> Run:
    """Runs `request` in a pool of its own. A stop signal or `cancel_event` interrupts it."""
    with record_signals() as signals, open_pool({request.program: program}) as pool:
        return _wait_for_request(pool, request, time_limit, signals)


def drive_work(work: Work[T], programs: ProgramsByName, time_limit: float) -> T:
    """Runs the requests of `work` one at a time, in one pool, and returns its result."""
    task = Task(work)
    if task.request:
        with record_signals() as signals, open_pool(programs) as pool:
            while request := task.request:
                limit = request.time_limit or time_limit
                task.resume_work(_wait_for_request(pool, request, limit, signals))
    if task.error:
        raise task.error
    result: T = task.result
    return result


def _wait_for_request(
    pool: ProcessPool, request: RunRequest, time_limit: float, signals: list[int]
) -> Run:
    pool.set_requests({request: time_limit})
    while not (signals or cancel_event.is_set()):
        if completed := pool.wait_for_run():
            return completed.run
    raise KeyboardInterrupt


def _can_finish_verification(engine: StressTestEngine, signals: list[int]) -> bool:
    """After a single SIGINT, the smallest failure is still verified if rerunning it is fast."""
    failure = engine.get_result().smallest_failure
    return signals == [signal.SIGINT] and bool(failure and failure.run.is_repeatable)


def _select_awaited_requests(
    engine: StressTestEngine, requests: list[RunRequest], pool: ProcessPool
) -> list[RunRequest]:
    """Returns the `requests` that may finish after the phase's deadline.

    The search waits for its running requests, because one may be about to exceed the time limit.
    """
    return [] if engine.phase == "shrinking" else list(filter(pool.is_running, requests))


@contextmanager
def record_signals() -> Iterator[list[int]]:
    """Yields a list to which each stop signal is appended.

    A handler that raised could interrupt between starting a child and registering it in the pool.
    """
    received: list[int] = []
    names = ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    previous_handlers = {number: signal.getsignal(number) for number in numbers}
    for number, handler in previous_handlers.items():
        is_under_nohup = number.name == "SIGHUP" and handler == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, lambda number, _frame: received.append(number))
    try:
        yield received
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
