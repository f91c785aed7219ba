"""The order in which a puzzle's inputs are tried. It depends only on the seed."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, cycle, islice, zip_longest
from random import Random

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestCase
from puzzlepad.puzzles.puzzle import Puzzle

SMALL_ROW_COUNT = 12  # The largest input that is easy to read.
RAMP_INPUT_COUNT = 40  # The first inputs grow from one row, before any large input is tried.
COVERING_INPUT_COUNT = (
    200  # This many inputs cover every size, since a slow program may run no more.
)
MAX_SLOW_CANDIDATES = 100  # A puzzle's `shrink` yields all its large reductions within this many.


def generate_search_cases(puzzle: Puzzle, seed: int) -> Iterator[TestCase]:
    return _generate_cases(puzzle, Random(seed))


def generate_shrink_cases(
    puzzle: Puzzle, seed: int, text: str, *, is_slow: bool
) -> Iterator[TestCase]:
    """Yields inputs that are simpler than the failing input `text`, the most promising first."""
    rows = count_rows(text)
    source = Message("hunt.source.shrinking")
    reductions = (
        TestCase(puzzle.write(reduction), source, reduction)
        for reduction in puzzle.shrink(puzzle.parse(text))
    )
    if is_slow:
        # Each failing run takes the whole time limit, so try only large reductions.
        return (
            reduction
            for reduction in islice(reductions, MAX_SLOW_CANDIDATES)
            if count_rows(reduction.text) <= rows * 3 // 4
        )
    if rows <= SMALL_ROW_COUNT:
        return reductions
    # No reduction of a large input may fail, while an unrelated small input does.
    rng = Random(f"afresh {seed}")
    shapes = islice(cycle(puzzle.shapes), COVERING_INPUT_COUNT)
    random_cases = (
        _generate_case(puzzle, shape, rng, rng.randint(3, SMALL_ROW_COUNT)) for shape in shapes
    )
    shorter = (case for case in random_cases if count_rows(case.text) < rows)
    return filter(None, chain.from_iterable(zip_longest(reductions, shorter)))


def parse_valid_cases(puzzle: Puzzle, texts: Iterable[str], source: Message) -> Iterator[TestCase]:
    """Yields the valid inputs among `texts`, in canonical form.

    A correct program may fail on the rest.
    """
    for text in texts:
        try:
            problem = puzzle.parse(text)
        except InputError:
            continue
        if not puzzle.list_notes(problem):
            yield TestCase(puzzle.write(problem), source, problem)


def _generate_cases(puzzle: Puzzle, rng: Random) -> Iterator[TestCase]:
    # Each band of sizes cycles through the shapes, so that every shape occurs in every band.
    shape_cycles = {band: cycle(puzzle.shapes) for band in ("small", "medium", "full")}
    # Corner cases replace every second small input, so they delay no large input.
    corners = puzzle.generate_corner_cases(rng) if puzzle.has_corners else iter(())
    is_corners_turn = cycle((True, False))
    for index in count():
        band, size = _choose_size(index, puzzle.contest_size, rng)
        if band == "small" and next(is_corners_turn) and (corner := next(corners, None)):
            yield TestCase(puzzle.write(corner), Message(f"{puzzle.name}.corner_cases"), corner)
        else:
            yield _generate_case(puzzle, next(shape_cycles[band]), rng, size)


def _generate_case(puzzle: Puzzle, shape: str, rng: Random, size: int) -> TestCase:
    problem = puzzle.shapes[shape](rng, min(size, puzzle.contest_size))
    return TestCase(puzzle.write(problem), Message(f"{puzzle.name}.shape.{shape}"), problem)


def _choose_size(index: int, contest_size: int, rng: Random) -> tuple[str, int]:
    if index < RAMP_INPUT_COUNT:
        return "small", 1 + index // 4
    full_period, medium_period = (6, 6) if index < COVERING_INPUT_COUNT else (48, 8)
    if (index - RAMP_INPUT_COUNT) % full_period == 0:
        return "full", contest_size
    if (index - RAMP_INPUT_COUNT) % medium_period == 3:
        # Choose the magnitude first, so that 20 rows are about as likely as 200.
        upper_bound = SMALL_ROW_COUNT << rng.randint(
            1, max(1, (contest_size // SMALL_ROW_COUNT).bit_length())
        )
        return "medium", rng.randint(
            min(upper_bound, contest_size) // 2 + 1, min(upper_bound, contest_size)
        )
    return "small", rng.randint(3 if index < COVERING_INPUT_COUNT else 1, SMALL_ROW_COUNT)


def count_rows(text: str) -> int:
    """Counts the rows of the canonical input `text`, excluding the line with the count."""
    return text.count("\n") - 1
