"""The immutable result of a stress test."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import HelperProgramError, TestResult

Phase = Literal["searching", "attributing", "shrinking", "rerunning", "done"]


class RerunCounts(NamedTuple):
    run_count: int
    failure_count: int


class StressTestResult(NamedTuple):
    """What the engine has established so far. It is final once `phase` is "done"."""

    phase: Phase
    is_phase_expired: bool  # Once done: whether the search or the shrinking ran out of time.
    first_failure: TestResult | None  # Before shrinking.
    smallest_failure: TestResult | None  # It may not be confirmed or attributed yet.
    failure: TestResult | None  # The smallest failure that is attributed to the solution.
    reruns: RerunCounts | None  # Of `failure`, if it was checked for flakiness.
    helper_error: HelperProgramError | None
    passed_by_source: Mapping[Message, int]  # Counted up to the first failure.
    largest_passed_input: str  # By `Problem.measure_size`. Empty until an input passes.
    unconfirmed_count: int  # Failures that did not recur in a fresh process.
    unjudged_count: int
    unjudged_reason: Message | None  # Of the first input that was not judged.
    pending_fixed_count: int  # Fixed inputs still to try; 0 once there is a failure.
    runs_interfere: bool  # Whether a run has been seen to make a later run fail.
    is_conclusive: bool  # Whether this is a verdict: a failure, or a pass that omitted nothing.

    @property
    def passed_count(self) -> int:
        return sum(self.passed_by_source.values())

    @property
    def is_flaky(self) -> bool:
        return self.reruns is not None and self.reruns.failure_count < self.reruns.run_count
