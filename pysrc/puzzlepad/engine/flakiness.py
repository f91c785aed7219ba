"""Tells a flaky failure from one that an earlier run has caused.

A program is flaky if it uses random numbers, reads the clock, or depends on the order of a set.
That is reported. Where runs share an interpreter, a correct program can also fail through state
that an earlier run leaked. That is our limitation, and it is deterministic: the first run in each
interpreter passes, and every interpreter gives the same sequence of results.
"""

from collections.abc import Iterator

MAX_INTERPRETERS = 4
RUNS_PER_INTERPRETER = 25
MAX_EXTRA_INTERPRETERS = 6
# For drivers that give each run a process of its own.
MIN_PROCESSES = 3
MAX_PROCESSES = 20


class FlakinessCheck:
    """Counts reruns of one input. The `plan_` methods yield whether each rerun must be fresh."""

    def __init__(self) -> None:
        self.run_count = 0
        self.failure_count = 0
        self._sequences: list[list[bool]] = []  # For each interpreter, whether each run failed.

    def add_run(self, *, is_fresh: bool, has_failed: bool) -> None:
        if is_fresh or not self._sequences:
            self._sequences.append([])
        self._sequences[-1].append(has_failed)
        self.run_count += 1
        self.failure_count += has_failed

    @property
    def is_state_leak(self) -> bool:
        """Whether state leaked by earlier runs explains every result so far."""
        longest = max(self._sequences, key=len)
        return not longest[0] and all(each == longest[: len(each)] for each in self._sequences)

    def plan_interpreter_runs(self) -> Iterator[bool]:
        """Continues after one run in a fresh interpreter. Each one has its own hash seed."""
        for number in range(1, MAX_INTERPRETERS + 1):
            if number > 1:
                yield True
            for _ in range(RUNS_PER_INTERPRETER - 1):
                yield False
            # Stop in an interpreter where the program fails, so that shrinking can continue in it.
            if number > 1 and self._sequences[-1][-1]:
                return
        # A failure that depends on the hash seed may not have occurred with these few seeds.
        for _ in range(MAX_EXTRA_INTERPRETERS):
            if self.failure_count:
                return
            yield True

    def plan_process_runs(self) -> Iterator[bool]:
        """Plans MIN_PROCESSES runs, or MAX_PROCESSES once one of them passes."""
        while self.run_count < (
            MIN_PROCESSES if self.failure_count == self.run_count else MAX_PROCESSES
        ):
            yield False
