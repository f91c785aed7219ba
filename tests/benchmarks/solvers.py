"""Our solver beside a right program as a contestant would write it, both in this process."""

import io
from contextlib import redirect_stdout
from functools import partial
from statistics import mean
from unittest.mock import patch

import puzzlepad
from tests.benchmarks.measure import BenchmarkRow, make_speedup_row, make_timer, measure_interleaved

RUNS = 5


def compile_script(source):
    """Turns the script `source` into a function from input to output, in this process."""
    code = compile(source, "solution.py", "exec")

    def run_script(text):
        stdin = io.StringIO(text)
        with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout:
            exec(code, {"open": lambda _: stdin})
        return stdout.getvalue()

    return run_script


def measure_solver(puzzle, solve_baseline, seed) -> BenchmarkRow:
    """Averages over the shapes of `puzzle`, since the speed-up differs between them."""
    times = [time_shape(puzzle, shape, solve_baseline, seed) for shape in puzzle.shapes]
    what = f"{puzzle.title}: solving {puzzle.contest_size:,} rows, against a contestant's program"
    row = make_speedup_row(what, *map(mean, zip(*times, strict=True)), 1)
    gains = [baseline / ours for baseline, ours in times]
    return row._replace(result=f"{row.result} ({min(gains):.1f} to {max(gains):.1f})")


def time_shape(puzzle, shape, solve_baseline, seed):
    """Each round has a new input, so that no cache holds its answer."""
    first, *texts = (
        puzzlepad.generate(puzzle.name, shape, puzzle.contest_size, seed + run)
        for run in range(RUNS + 1)
    )
    assert puzzlepad.check(puzzle.name, first, solve_baseline(first)).accepted

    def make_solver_timer(run_script):
        answers = map(run_script, texts)
        return make_timer(lambda: next(answers))

    return measure_interleaved(
        make_solver_timer(solve_baseline),
        make_solver_timer(partial(puzzlepad.solve, puzzle.name)),
        runs=RUNS,
    )
