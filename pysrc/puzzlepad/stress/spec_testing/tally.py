"""Counts what became of a spec's generated inputs."""

from collections import Counter
from collections.abc import Iterator

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import HelperProgramError, TestCase
from puzzlepad.stress.helper_errors import join_messages

# Above this share of rejected inputs, the assertions are too strict for random generation.
MAX_REJECTED_SHARE = 0.9


class InputTally:
    """`name` is the spec's. Other inputs, such as the shrinker's candidates, are not counted."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._judged_count = 0
        self._skipped_counts: Counter[str] = Counter()  # By the key of their cause.
        self._first_causes: dict[str, Message] = {}
        self._first_skipped_input: str | None = None
        self._unjudged_reason: Message | None = None

    def record_judged(self, case: TestCase) -> None:
        self._judged_count += case.provenance.is_from_spec

    def record_unjudged(self, case: TestCase, reason: Message) -> None:
        if case.provenance.is_from_spec:
            self._unjudged_reason = self._unjudged_reason or reason

    def record_skipped(self, case: TestCase, cause: Message) -> None:
        if case.provenance.is_from_spec:
            self._skipped_counts[cause.key] += 1
            self._first_causes.setdefault(cause.key, cause)
            self._first_skipped_input = self._first_skipped_input or case.text

    def require_judged_input(self) -> None:
        """Raises HelperProgramError if inputs were generated, and none of them was judged."""
        causes = [*self.describe_skipped(), *filter(None, [self._unjudged_reason])]
        if causes and not self._judged_count:
            message = join_messages(Message("spec_testing.none_judged", name=self._name), *causes)
            raise HelperProgramError(message, self._name, self._first_skipped_input)

    def describe_skipped(self) -> Iterator[Message]:
        total = self._judged_count + self._skipped_counts.total()
        for key, count in self._skipped_counts.items():
            yield Message("spec_testing.skipped", n=count, cause=self._first_causes[key])
        if self._skipped_counts["spec_testing.skip.assertion"] > MAX_REJECTED_SHARE * total:
            yield Message("spec_testing.strict_assertions")
