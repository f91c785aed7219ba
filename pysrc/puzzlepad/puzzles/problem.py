"""Adapts a built-in puzzle to the engine's Problem interface."""

from collections.abc import Iterable, Iterator
from itertools import chain

from puzzlepad.core.errors import NotJudgedError
from puzzlepad.core.judgements import (
    Judgement,
    apply_run_checks,
    judge_unfinished_run,
    make_judgement,
    make_unjudged,
)
from puzzlepad.core.messages import Message
from puzzlepad.core.runs import SOLUTION, Run, RunRequest
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase, TestResult
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.result import StressTestResult
from puzzlepad.engine.scheduler import Steps, Work
from puzzlepad.puzzles.input_order import (
    COVERING_INPUT_COUNT,
    SMALL_ROW_COUNT,
    count_rows,
    generate_search_cases,
    generate_shrink_cases,
    parse_valid_cases,
)
from puzzlepad.puzzles.puzzle import ParsedInput, Puzzle


class PuzzleProblem:
    """The generator, checker and shrinker run in this process.

    A case's provenance is its parsed input.
    """

    small_size = SMALL_ROW_COUNT

    def __init__(
        self,
        puzzle: Puzzle,
        time_limit: float,
        saved: Iterable[str] = (),
        *,
        with_examples: bool = True,
    ) -> None:
        self._time_limit = time_limit
        self.puzzle = puzzle
        texts = map(puzzle.read_example, puzzle.examples if with_examples else ())
        self._saved = list(parse_valid_cases(puzzle, saved, Message("hunt.source.saved")))
        self._examples = parse_valid_cases(puzzle, texts, Message("hunt.source.examples"))
        self.fixed_input_count = len(self._saved)

    def generate_candidates(self, seed: int) -> Iterator[Candidate]:
        return chain(self._saved, self._examples, generate_search_cases(self.puzzle, seed))

    def judge_case(self, case: TestCase) -> Work[TestResult]:
        run = yield RunRequest(SOLUTION, case.text)
        judgement = judge_puzzle_run(self.puzzle, case.provenance, run, self._time_limit)
        return TestResult(case, run, judgement, run.kind, is_reused=run.is_reused)

    def attribute_failure(self, failure: TestResult, time_limit: float) -> Work[TestResult]:
        """A puzzle has no helper programs, so the solution is always at fault."""
        yield from ()
        return failure

    def locate_error(self, error: HelperProgramError) -> Work[HelperProgramError]:
        yield from ()
        return error

    def list_untried(self) -> list[Message]:
        return []

    def shrink(self, context: ShrinkContext, seed: int) -> Steps[None]:
        def generate_smaller_cases() -> Iterator[TestCase]:
            return generate_shrink_cases(
                self.puzzle, seed, context.best.text, is_slow=context.is_slow
            )

        while (yield from context.try_candidates(generate_smaller_cases())):
            pass

    def measure_size(self, text: str) -> int:
        return count_rows(text)

    def describe_size(self, text: str) -> Message:
        return Message("hunt.rows", n=max(0, count_rows(text)))

    def validate_pass(self) -> None:
        """Every pass has been compared, by the puzzle's own checker."""

    def list_details(self, failure: TestResult) -> Iterator[Message]:
        return iter(())

    def list_remarks(self, result: StressTestResult) -> Iterator[Message]:
        failure = result.failure
        if failure is None:
            if 0 < result.passed_count < COVERING_INPUT_COUNT:
                yield Message("hunt.too_few", enough=COVERING_INPUT_COUNT)
        elif count_rows(failure.text) == self.puzzle.contest_size and failure.run.is_repeatable:
            is_fully_shrunk = result.phase == "done" and not result.is_phase_expired
            if is_fully_shrunk and not result.is_flaky:
                yield Message("hunt.needs_full_size", rows=self.puzzle.contest_size)


def judge_puzzle_run(
    puzzle: Puzzle, problem: ParsedInput, run: Run, time_limit: float
) -> Judgement:
    judgement = judge_unfinished_run(run, time_limit, puzzle.output_bytes)
    return apply_run_checks(run, judgement or _check_output(puzzle, problem, run.stdout))


def _check_output(puzzle: Puzzle, problem: ParsedInput, output: str) -> Judgement:
    try:
        return make_judgement(*puzzle.check(problem, output))
    except NotJudgedError as error:
        return make_unjudged(error.message)
