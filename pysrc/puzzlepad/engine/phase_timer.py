"""The time budget of a stress test's phases."""

from collections import defaultdict
from collections.abc import Callable
from time import monotonic

from puzzlepad.engine.engine import StressTestEngine


class PhaseTimer:
    """Gives each phase `seconds`. Fixed inputs are not charged, so that all of them run."""

    def __init__(
        self, engine: StressTestEngine, seconds: float, clock: Callable[[], float] = monotonic
    ) -> None:
        self._engine = engine
        self._clock = clock
        self._seconds_by_phase: dict[str, float] = defaultdict(lambda: seconds)
        self._charged_at = clock()

    def charge_elapsed_time(self) -> float:
        """Charges and returns the seconds since the last call. Call it before `record_run`."""
        elapsed = self._clock() - self._charged_at
        self._charged_at += elapsed
        if not self._engine.pending_fixed_count:
            self._seconds_by_phase[self._engine.phase] -= elapsed
        return elapsed

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._seconds_by_phase[self._engine.phase])

    @property
    def is_expired(self) -> bool:
        """The search does not expire until it has judged one input."""
        engine = self._engine
        return not self.seconds_left and (engine.has_judged or engine.phase != "searching")
