"""Benchmark inputs: the baseline solution for the solver, and the move sequences to time."""

from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.epic_win.explain import MAX_DRAWN_STATES
from sitegen.toolchain import ROOT
from tests.benchmarks.measure import BenchmarkRow
from tests.benchmarks.solvers import compile_script, measure_solver
from tests.support.games import list_hinted_moves

LARGEST_GAME = MAX_DRAWN_STATES


def measure_rows(seed: int) -> list[BenchmarkRow]:
    source = (ROOT / "tests/benchmarks/contest_solution.py").read_text("utf-8")
    return [measure_solver(PUZZLE, compile_script(source), seed)]


def list_games(text: str) -> list[tuple[list[str], str]]:
    return [([], "".join(list_hinted_moves(PUZZLE, text)))]
