"""How many inputs a second `puzzlepad time_hunt` tries, beside the usual shell loop."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.benchmarks.measure import BenchmarkRow, make_speedup_row, measure_interleaved
from tests.support.command_line import ENVIRONMENT, PUZZLEPAD

PUZZLE = "epic-win"
SOLUTION = Path(__file__).with_name("contest_solution.py")

# These call the library, since parsing options would slow the baseline down.
GENERATOR = """
import sys, puzzlepad
print(puzzlepad.generate(sys.argv[1], size=8, seed=int(sys.argv[2])), end="")
"""
REFERENCE = """
import sys, puzzlepad
print(puzzlepad.solve(sys.argv[1], sys.stdin.read()), end="")
"""
LOOP = """
set -e
for seed in $SEEDS; do
    "$PYTHON" -c "$GENERATOR" "$PUZZLE" "$seed" > input
    "$@" < input > output
    "$PYTHON" -c "$REFERENCE" "$PUZZLE" < input > answer
    cmp output answer
done
"""


def time_shell_loop(puzzle: str, program: list[str], seed: int, input_count: int = 20) -> float:
    """Seconds per small input, for a program that prints exactly our answer."""
    variables = {
        "PYTHON": sys.executable,
        "GENERATOR": GENERATOR,
        "REFERENCE": REFERENCE,
        "PUZZLE": puzzle,
        "SEEDS": " ".join(map(str, range(seed, seed + input_count))),
    }
    with tempfile.TemporaryDirectory() as directory:
        start = perf_counter()
        command = ["sh", "-c", LOOP, "sh", *program]
        subprocess.run(command, cwd=directory, env=ENVIRONMENT | variables, check=True)
        return (perf_counter() - start) / input_count


def run_puzzlepad(
    arguments: list[str], directory: Path | None = None
) -> subprocess.CompletedProcess:
    # Use the loop's Python, since start-up time differs between installations.
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        [*PUZZLEPAD, *arguments],
        cwd=directory,
        env=ENVIRONMENT | path,
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1), done.stderr
    return done


def count_passed_inputs(done: subprocess.CompletedProcess) -> int:
    return int(re.match(r"No failure found: ([\d,]+)", done.stdout)[1].replace(",", ""))


def iterate_core_counts():
    """Yields a label with all cores enabled, then with one.

    The shell loop is serial, so one core isolates the other gains.
    """
    yield "every core"
    if hasattr(os, "sched_setaffinity"):
        every = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [min(every)])
        try:
            yield "one core"
        finally:
            os.sched_setaffinity(0, every)


def time_hunt(puzzle: str, arguments: list[str], seed: int, seconds: float = 5) -> float:
    """Seconds per input, with the hunt's start-up and its large inputs counted against it."""
    start = perf_counter()
    done = run_puzzlepad(["hunt", puzzle, f"--seconds={seconds}", f"--seed={seed}", *arguments])
    return (perf_counter() - start) / count_passed_inputs(done)


def measure_rows(seed: int) -> list[BenchmarkRow]:
    return [_measure_row(seed, cores_label) for cores_label in iterate_core_counts()]


def _measure_row(seed: int, cores_label: str) -> BenchmarkRow:
    loop, ours = measure_interleaved(
        lambda: time_shell_loop(PUZZLE, [sys.executable, str(SOLUTION)], seed),
        lambda: time_hunt(PUZZLE, [str(SOLUTION)], seed),
        runs=3,
    )
    return make_speedup_row(
        f"`hunt` on Epic Win!, per input, in Python, {cores_label}", loop, ours, 4
    )
