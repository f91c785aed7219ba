"""The CPU time of one run. Pyodide's own CPU clocks count from the worker's start."""

import os
import time

_get_wall_time = time.perf_counter
_real_sleep = time.sleep
_read_clock = time.clock_gettime
_CPU_CLOCKS = (time.CLOCK_PROCESS_CPUTIME_ID, time.CLOCK_THREAD_CPUTIME_ID)


class CpuClock:
    def __init__(self) -> None:
        self.reset_time()

    def reset_time(self) -> None:
        self._start_time = _get_wall_time()

    def get_seconds(self) -> float:
        return _get_wall_time() - self._start_time

    def sleep_uncounted(self, seconds: float) -> None:
        sleep_start = _get_wall_time()
        _real_sleep(seconds)
        self._start_time += _get_wall_time() - sleep_start

    def create_patches(self) -> dict[object, dict[str, object]]:
        def read_clock(clock: int) -> float:
            return self.get_seconds() if clock in _CPU_CLOCKS else _read_clock(clock)

        def get_nanoseconds() -> int:
            return int(self.get_seconds() * 1e9)

        return {
            time: {
                "process_time": self.get_seconds,
                "thread_time": self.get_seconds,
                "process_time_ns": get_nanoseconds,
                "thread_time_ns": get_nanoseconds,
                "clock_gettime": read_clock,
                "clock_gettime_ns": lambda clock: int(read_clock(clock) * 1e9),
            },
            os: {
                "times": lambda: os.times_result(
                    (self.get_seconds(), 0.0, 0.0, 0.0, _get_wall_time())
                )
            },
        }
