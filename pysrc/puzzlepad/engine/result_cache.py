"""The result of each input that has been judged."""

from functools import lru_cache
from zlib import crc32

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestResult

MAX_EXCESS_OUTPUT_CHARS = 2**16  # Kept of an output that exceeded the limit.


@lru_cache(maxsize=4)  # One input is hashed several times in a row.
def hash_input(text: str) -> int:
    """Identifies `text` without storing it. A collision only causes one input to be skipped."""
    return len(text) << 32 | crc32(text.encode(errors="replace"))


class ResultCache:
    """Stores each failure whole, and only the hash of any other input."""

    def __init__(self) -> None:
        self.failures: dict[str, TestResult] = {}  # By input.
        self.slowest_pass_seconds = 0.0
        self._passed: set[int] = set()
        self._invalid: set[int] = set()
        self._unjudged_reasons: dict[int, Message] = {}

    def __contains__(self, text: str) -> bool:
        key = hash_input(text)
        has_hash = key in self._passed or key in self._invalid or key in self._unjudged_reasons
        return has_hash or text in self.failures

    def has_passed(self, text: str) -> bool:
        return hash_input(text) in self._passed

    def get_unjudged_reason(self, text: str) -> Message | None:
        return self._unjudged_reasons.get(hash_input(text))

    def add_result(self, text: str, result: TestResult | None) -> None:
        """A `result` of None marks the input `text` as invalid."""
        if result is None:
            self._invalid.add(hash_input(text))
        elif result.judgement.status == "accepted":
            self._passed.add(hash_input(text))
            self.slowest_pass_seconds = max(self.slowest_pass_seconds, result.run.seconds)
        elif result.judgement.status == "unjudged":
            self._unjudged_reasons[hash_input(text)] = result.judgement.reason
        else:
            run = result.run
            if run.outcome == "output_limit_exceeded":
                run = run._replace(stdout=run.stdout[:MAX_EXCESS_OUTPUT_CHARS], written_files=())
            self.failures[text] = result._replace(run=run)

    def remove_result(self, text: str) -> None:
        """Lets the input `text` be judged again, unless it is invalid."""
        self.failures.pop(text, None)
        self._passed.discard(hash_input(text))
        self._unjudged_reasons.pop(hash_input(text), None)
