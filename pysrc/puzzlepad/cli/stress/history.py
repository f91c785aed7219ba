"""Remembers the failures of a user's problem, and selects those that are still valid inputs.

Failures are stored by directory, which may hold several problems or be reused for the next one.
Each therefore has the checksums of the problem's files at the time when it was found.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from puzzlepad.cli.failure_store import FailureStore, StoredFailure, compute_checksum
from puzzlepad.cli.stress.loading import LoadedProblem
from puzzlepad.cli.stress.watched_paths import list_dependencies
from puzzlepad.engine.result import StressTestResult
from puzzlepad.stress.package.model import FixedTest
from puzzlepad.stress.problem import SAMPLE_INPUT_COUNT

MAX_TEST_CHECKSUM_COUNT = 100
# Stands for any spec among the `sources`, since the current spec validates a remembered input.
SPEC_SOURCE = "spec"


class _Context(NamedTuple):
    solution: str  # The name of the solution that failed.
    sources: list[str]  # The generators, and the test that the input was shrunk from, if any.
    tests: list[str]
    reference: str | None
    validator: str | None


class FailureHistory:
    def __init__(self, problem: LoadedProblem, *, should_forget: bool = False) -> None:
        self._problem = problem
        self._package = problem.package
        directory = problem.program_paths.directory or problem.program_paths.solution.parent
        self._store = FailureStore(f"directory {directory.resolve()}")
        self.failures: list[StoredFailure] = []  # Those that are valid, the oldest first.
        self._stale_failures: list[StoredFailure] = []  # The same solution's other failures.
        self._spec_failures: list[StoredFailure] = []
        for failure in self._store.list_failures():
            with suppress(TypeError):  # Another version's context has other fields.
                failure = failure._replace(context=_Context(**failure.context))
                if is_from_spec(failure):
                    self._spec_failures.append(failure)
                if self._is_valid(failure):
                    self.failures.append(failure)
                elif failure.context.solution == self._package.solution:
                    self._stale_failures.append(failure)
        if should_forget:
            self._store.remove_failures([*self.failures, *self._stale_failures])
            self._store.write_checksums([])
            self.failures, self._stale_failures = [], []
        # A failure that the user has since saved as a test runs as that test.
        seen_texts = {test.text for test in self._package.tests}
        unique_failures = []
        for failure in self.failures:
            if failure.text not in seen_texts:
                seen_texts.add(failure.text)
                unique_failures.append(failure)
        self.failures = unique_failures

    def list_skipped_failures(self) -> list[StoredFailure]:
        """Returns the solution's failures that are not tried, except an earlier problem's."""
        return list(filter(self._may_be_same_problem, self._stale_failures))

    def list_spec_inputs(self) -> list[str]:
        """Returns the failing inputs that came from a spec, valid or not, the oldest first."""
        return [each.text for each in self._spec_failures if self._may_be_same_problem(each)]

    def list_first_inputs(self) -> list[str]:
        """Returns the inputs that a stress test tries first, the newest first."""
        texts = [failure.text for failure in reversed(self.failures)]
        if all(each.context.reference == self._context.reference for each in self.failures):
            return texts
        # A changed reference is checked against stored answers, before it can reject an output.
        answered = [test.text for test in self._package.tests if test.answer is not None]
        return [*answered[:SAMPLE_INPUT_COUNT], *texts]

    def sort_tests(self, tests: Iterable[FixedTest]) -> tuple[FixedTest, ...]:
        """Moves the `tests` that failed last time to the front."""
        if not (failed := set(self._store.read_checksums())):
            return tuple(tests)
        return tuple(sorted(tests, key=lambda test: compute_checksum(test.text) not in failed))

    def record_failed_tests(self, texts: Iterable[str]) -> None:
        checksums = list(map(compute_checksum, texts))
        self._store.write_checksums(checksums[:MAX_TEST_CHECKSUM_COUNT])

    def record_result(self, result: StressTestResult) -> Path | None:
        """Remembers `result.failure`. Returns its file, unless it is a test or was not stored."""
        if not (result.failure and result.first_failure):
            return None
        text, first_text = result.failure.text, result.first_failure.text
        if compute_checksum(text) in self._test_checksums and not result.failure.doubts:
            self.record_failed_tests([text])
            return None
        failures_by_text = {failure.text: failure for failure in self.failures}
        if text in failures_by_text:
            known = failures_by_text[text]
            if result.failure.doubts:  # `--invalid` applies to the newest failure.
                return self._store.add_failure(text, known.context._asdict())
            return known.path
        sources = set(self._context.sources)
        if first_text in failures_by_text:
            sources.update(failures_by_text[first_text].context.sources)
        elif compute_checksum(first_text) in self._test_checksums:
            sources.add(compute_checksum(first_text))
            if self._package.validator:  # The input then owes its validity to no spec.
                sources.discard(SPEC_SOURCE)
        context = self._context._replace(sources=sorted(sources))
        return self._store.add_failure(text, context._asdict())

    def _may_be_same_problem(self, failure: StoredFailure) -> bool:
        """If `failure` was found with no tests, a newer test may be of the same problem."""
        return not failure.context.tests or self._has_same_tests(failure.context, failure.timestamp)

    def _is_valid(self, failure: StoredFailure) -> bool:
        stored: _Context = failure.context
        current = self._context
        if not self._has_same_tests(stored, failure.timestamp):
            return False
        if self._test_checksums.union(current.sources).issuperset(stored.sources):
            return True
        # A generator has changed. The problem is the same if these two have not, and the validator
        # then decides whether the input is valid.
        oracles = current.validator, current.reference
        return all(oracles) and oracles == (stored.validator, stored.reference)

    def _has_same_tests(self, stored: _Context, timestamp: float) -> bool:
        """False if every test is new since the failure, as after downloading the next problem."""
        if not self._test_checksums or not self._test_checksums.isdisjoint(stored.tests):
            return True
        # A stress test with no DIRECTORY loads no tests, though they may exist.
        paths = [] if stored.tests else self._problem.test_paths
        return any(_get_change_time(path) <= timestamp for path in paths)

    @cached_property
    def _test_checksums(self) -> set[str]:
        return {compute_checksum(test.text) for test in self._package.tests}

    @cached_property
    def _context(self) -> _Context:
        package = self._package
        checksums = sorted(self._compute_program_checksum(*each) for each in package.generators)
        return _Context(
            package.solution,
            [SPEC_SOURCE] if package.generates_from_spec else checksums,
            sorted(self._test_checksums)[:MAX_TEST_CHECKSUM_COUNT],
            package.reference and self._compute_program_checksum(package.reference),
            package.validator and self._compute_program_checksum(package.validator),
        )

    def _compute_program_checksum(self, name: str, arguments: str = "") -> str:
        paths = self._problem.program_paths
        parts: list[object] = [self._package.sources.get(name), arguments]
        for source in paths.helpers:
            if paths.get_program_name(source) == name:
                parts += (path.read_bytes() for path in list_dependencies(source, paths.directory))
        return compute_checksum(ascii(parts))


def is_from_spec(failure: StoredFailure) -> bool:
    """Whether a spec generated or shrank `failure`, which is one of a FailureHistory's."""
    return SPEC_SOURCE in failure.context.sources


def _get_change_time(path: Path) -> float:
    """Includes the status change, since extracting or copying a file may preserve its mtime."""
    with suppress(OSError):
        status = path.stat()
        return max(status.st_mtime, status.st_ctime)
    return float("inf")
