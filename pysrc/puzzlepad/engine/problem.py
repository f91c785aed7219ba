"""The interface between the engine and a problem, which is a built-in puzzle or a user's files.

Nothing here runs a program. Code that needs a run is a generator: it yields a `RunRequest` and
receives the `Run`. Each driver can therefore run many requests concurrently, in its own way.
"""

from collections.abc import Iterable, Iterator
from typing import Protocol

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase, TestResult
from puzzlepad.engine.result import StressTestResult
from puzzlepad.engine.scheduler import Steps, T, Work


class ShrinkContext(Protocol):
    """The engine's services for shrink passes. They raise TimeoutError when the phase expires."""

    @property
    def best(self) -> TestResult:
        """The smallest failure so far."""

    @property
    def is_slow(self) -> bool:
        """Whether each failing run takes the whole time limit, so that only large steps pay."""

    def try_candidates(self, candidates: Iterable[Candidate]) -> Steps[bool]:
        """Sets `best` to the first of `candidates` with its kind of failure. False if none has."""

    def has_passed(self, text: str) -> bool:
        """Whether the input `text` is known to be valid and to pass."""

    def run_work(self, work: Work[T]) -> Steps[T]:
        """Runs `work` ahead of any queued candidates, and returns its result."""


class Problem(Protocol):
    small_size: int  # The largest input, by `measure_size`, that is easy to read.
    fixed_input_count: int  # This many of the first candidates are tried regardless of the time.

    def generate_candidates(self, seed: int) -> Iterator[Candidate]:
        """Yields the inputs to search, in an order that depends only on `seed`."""

    def judge_case(self, case: TestCase) -> Work[TestResult | None]:
        """Judges the solution on `case`. Returns None if the input is invalid."""

    def shrink(self, context: ShrinkContext, seed: int) -> Steps[None]:
        """Proposes smaller inputs through `context`, until it has none left."""

    def attribute_failure(self, failure: TestResult, time_limit: float) -> Work[TestResult]:
        """Checks the helper programs on the input of `failure`, for `time_limit` seconds each.

        Raises HelperProgramError unless the evidence is against the solution.
        """

    def locate_error(self, error: HelperProgramError) -> Work[HelperProgramError]:
        """Returns `error` with the line at fault, if further runs can find it."""

    def measure_size(self, text: str) -> int:
        """Returns the size of the input `text`, for comparison with other inputs."""

    def describe_size(self, text: str) -> Message:
        """Returns the size of the input `text` in a contestant's terms, such as "n = 5"."""

    def validate_pass(self) -> None:
        """Raises HelperProgramError if a search with no failure has compared nothing."""

    def list_untried(self) -> list[Message]:
        """Returns one message for each cause that kept fixed tests from running, except a stop."""

    def list_remarks(self, result: StressTestResult) -> Iterator[Message]:
        """Yields the problem's own lines, which end the summary of `result`."""

    def list_details(self, failure: TestResult) -> Iterator[Message]:
        """Yields the problem's own lines about how `failure` was shrunk."""
