"""Stress-tests a solution of a built-in puzzle. The caller runs the program.

hunt = Hunt(puzzle, seed, time_limit=5)
while not hunt.done:
    batch = hunt.batch(8)
    for text in batch.inputs:
        hunt.record(text, run_the_program(text, batch.time_limit))
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from puzzlepad.core.judgements import Status
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.puzzles.problem import PuzzleProblem
from puzzlepad.puzzles.puzzle import Puzzle
from puzzlepad.puzzles.registry import find_puzzle

__all__ = ["Batch", "Hunt", "Run"]


class Batch(NamedTuple):
    inputs: list[str]
    time_limit: float
    confirming: bool  # Whether each input must run alone, in a fresh process.


class Hunt(StressTestEngine):
    """The engine, for a `puzzle` (or its name) whose only program is the solution.

    The inputs in `saved` are tried first, then the puzzle's examples unless `examples` is false.
    `confirm` and `repeat` are the engine's `confirm_statuses` and `has_isolated_runs`.
    """

    def __init__(
        self,
        puzzle: Puzzle | str,
        seed: int,
        time_limit: float,
        *,
        saved: Iterable[str] = (),
        examples: bool = True,
        confirm: Collection[Status] = (),
        repeat: bool = False,
    ) -> None:
        puzzle = find_puzzle(puzzle) if isinstance(puzzle, str) else puzzle
        problem = PuzzleProblem(puzzle, time_limit, saved, with_examples=examples)
        super().__init__(
            problem, seed, time_limit, confirm_statuses=confirm, has_isolated_runs=repeat
        )

    @property
    def failure(self) -> TestResult | None:
        """The smallest confirmed failure so far. Its `text` is the input."""
        return self.get_result().failure

    def batch(self, size: int) -> Batch:
        """Returns up to `size` inputs to run. They are returned again until recorded."""
        inputs = [request.stdin for request in self.get_requests(size)]
        return Batch(inputs, self.get_time_limit(RunRequest(SOLUTION)), self.is_confirming)

    def record(self, text: str, run: Run, *, alone: bool = False) -> bool:
        """Records the `run` of the input `text` from any batch, and returns whether it passed.

        Pass `alone` if nothing could have disturbed the run, so that it needs no confirmation.
        """
        is_alone = alone or run.was_alone
        run = run._replace(was_alone=is_alone, is_reused=not is_alone)
        self._state.scheduler.record_run(RunRequest(SOLUTION, text), run)
        has_passed = self._state.cache.has_passed(text)  # Advancing may remove the result.
        self._advance_phases()
        return has_passed
