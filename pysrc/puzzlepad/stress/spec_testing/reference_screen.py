"""Runs the reference before the solution, since its crash or hang suggests an invalid input."""

import math
from collections import Counter

from puzzlepad.core.messages import Message
from puzzlepad.core.runs import Run
from puzzlepad.engine.scheduler import Work
from puzzlepad.stress import helper_errors
from puzzlepad.stress.judging.judge import SHORT_INPUT_CHARS
from puzzlepad.stress.program_io import ProgramRunner

# In seconds. The reference's limit on a short input starts here, and is halved after each timeout.
INITIAL_SHORT_TIME_LIMIT = 1.0
# No limit falls below MIN_TIME_LIMIT plus this multiple of the reference's fastest run.
MIN_TIME_LIMIT = 0.1
FASTEST_RUN_FACTOR = 4
# Until a run has finished, one in this many gets the full limit, since start-up may be slow.
FULL_LIMIT_PERIOD = 4


class ReferenceScreen:
    """`name` is the reference's. `has_doubts` is whether the spec has any."""

    def __init__(
        self, name: str, runner: ProgramRunner, time_limit: float, *, has_doubts: bool
    ) -> None:
        self._name = name
        self._runner = runner
        self._time_limit = time_limit
        self._has_doubts = has_doubts
        self._timeout_counts: Counter[bool] = Counter()  # By whether the input was short.
        self._min_timeout_length = math.inf  # Among long inputs.

    def run_reference(self, text: str, *, has_full_limit: bool) -> Work[Run | Message]:
        """Returns a "finished" or "unjudged" run, or else the evidence against the input `text`."""
        is_short = len(text) <= SHORT_INPUT_CHARS
        if len(text) >= self._min_timeout_length and not has_full_limit:
            return self._assess_timeout(is_short=is_short)
        time_limit = self._time_limit if has_full_limit else self._get_limit(is_short=is_short)
        run = yield from self._runner.run_program(self._name, text, time_limit)
        if run.outcome == "timed_out":
            self._timeout_counts[is_short] += 1
            if not is_short:
                self._min_timeout_length = min(self._min_timeout_length, len(text))
            return self._assess_timeout(is_short=is_short)
        if run.outcome == "finished":
            return run
        if run.outcome == "unjudged" or run.doubt:
            return Run("unjudged", cause=run.doubt or run.cause)
        cause = helper_errors.describe_failure(self._name, run, time_limit)
        return Message("spec_testing.skip.reference_failed", cause=cause)

    def _get_limit(self, *, is_short: bool) -> float:
        timeout_count = self._timeout_counts[is_short]
        fastest_seconds = self._runner.fastest_seconds.get(self._name)
        if fastest_seconds is None and (timeout_count + 1) % FULL_LIMIT_PERIOD == 0:
            return self._time_limit
        initial_limit = INITIAL_SHORT_TIME_LIMIT if is_short else self._time_limit
        halved_limit = initial_limit * 0.5**timeout_count
        min_limit = MIN_TIME_LIMIT + FASTEST_RUN_FACTOR * (fastest_seconds or 0)
        return min(self._time_limit, max(halved_limit, min_limit))

    def _assess_timeout(self, *, is_short: bool) -> Run | Message:
        """A brute force times out on any long input, which is then no evidence by itself."""
        if is_short or (self._has_doubts and self._timeout_counts[True]):
            return Message("spec_testing.skip.reference_timeout", name=self._name)
        return Run("unjudged", cause=Message("spec_testing.slow_reference", name=self._name))
