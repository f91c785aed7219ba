"""Benchmarks the solver against a baseline, and lists the games whose moves are timed."""

from puzzlepad.puzzles.quartets import PUZZLE
from tests.benchmarks.measure import BenchmarkRow
from tests.benchmarks.solvers import compile_script, measure_solver
from tests.support.programs import make_correct_solution

LARGEST_GAME = PUZZLE.max_size


def measure_rows(seed: int) -> list[BenchmarkRow]:
    return [measure_solver(PUZZLE, compile_script(make_correct_solution()), seed)]


def list_games(text: str) -> list[tuple[list[str], str]]:
    """Returns (initial moves, keys to press) for each timed game on the input `text`.

    One game reveals the first actions. The other reveals the last ones and makes a call, whose
    response includes a proof or a deal.
    """
    if not text.strip():
        return [([], "NNNN")]  # The recording game, with four questions answered "no".
    unrevealed_count = len(PUZZLE.parse(text)) - 1
    keys = "N" * min(unrevealed_count, 7)
    skipped_count = unrevealed_count - len(keys)
    return [([], keys), ([f"+{skipped_count}"] if skipped_count else [], f"{keys}C")]
