"""Times every feature through the library and the command line, at three sizes."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import puzzlepad
from puzzlepad.core import links
from puzzlepad.core.runs import Run
from puzzlepad.hunt import Hunt
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.puzzle import Puzzle
from tests.benchmarks import command_line, command_survey
from tests.benchmarks.measure import format_duration, format_table, make_timer, measure_interleaved
from tests.support.command_line import ENVIRONMENT, PUZZLEPAD
from tests.support.hunting import drive_hunt

FEATURES = ("solve", "check", "explain", "generate", "link")
SITE = "https://example.org/"
TINY = 3
RUNS = 3
HUNTED_INPUTS = 200

# A child's peak memory starts from its parent's, so a small parent does the measuring.
MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""


def build_report(seed: int) -> str:
    puzzles = registry.list_puzzles()
    with tempfile.TemporaryDirectory() as directory:
        features = [
            _measure_features(puzzle, size, seed, Path(directory))
            for puzzle in puzzles
            for size in (TINY, puzzle.contest_size, puzzle.max_size)
        ]
    hunts = [_measure_hunt(puzzle, seed) for puzzle in puzzles]
    hunt_columns = [
        f"Library: the first {HUNTED_INPUTS} inputs, less the program's time",
        "Library: shrinking a contest-size input",
        "Command line: inputs a second, hunting `puzzlepad solve`",
    ]
    return "\n".join(
        [
            "Each cell is the library, then the command line, on that feature's slowest shape.",
            "Peak memory is the largest of the row's five commands.\n",
            format_table(["Puzzle", "Rows", *FEATURES, "Peak memory"], features),
            format_table(["Hunt", *hunt_columns], hunts),
            command_survey.build_report(seed),
        ]
    )


def _measure_features(puzzle: Puzzle, size: int, seed: int, directory: Path) -> list[str]:
    cases = [_prepare_calls(puzzle.name, shape, size, seed, directory) for shape in puzzle.shapes]
    cells, peak = [], 0.0
    for feature in FEATURES:
        cases[0][feature][0]()  # Imports are the command line's cost, not a call's.
        call, arguments = max(
            (case[feature] for case in cases), key=lambda pair: make_timer(pair[0])()
        )
        [seconds] = measure_interleaved(make_timer(call), runs=RUNS)
        times, sizes = zip(
            *(_measure_command([feature, puzzle.name, *arguments]) for _ in range(RUNS)),
            strict=True,
        )
        cells.append(f"{format_duration(seconds)} / {format_duration(median(times))}")
        peak = max(peak, *sizes)
    return [puzzle.name, f"{size:,}", *cells, f"{peak / 2**20:.0f} MB"]


def _prepare_calls(name: str, shape: str, size: int, seed: int, directory: Path) -> dict:
    """For each feature, the library's call and the command's arguments."""
    text = puzzlepad.generate(name, shape, size, seed)
    answer = puzzlepad.solve(name, text)
    text_file, answer_file = directory / f"{shape}.in", directory / f"{shape}.out"
    text_file.write_text(text)
    answer_file.write_text(answer)
    return {
        "solve": (partial(puzzlepad.solve, name, text), [text_file]),
        "check": (partial(puzzlepad.check, name, text, answer), [text_file, answer_file]),
        "explain": (partial(puzzlepad.explain, name, text), [text_file]),
        "generate": (
            partial(puzzlepad.generate, name, shape, size, seed),
            [f"--shape={shape}", f"--size={size}", f"--seed={seed}"],
        ),
        "link": (partial(links.build_permalink, SITE, name, text), [text_file, f"--site={SITE}"]),
    }


def _measure_command(arguments: list) -> list[float]:
    """The command's seconds and peak bytes."""
    command = [sys.executable, "-S", "-c", MEASURE, *PUZZLEPAD, *arguments]
    return list(map(float, subprocess.check_output(command, env=ENVIRONMENT).split()))


def _measure_hunt(puzzle: Puzzle, seed: int) -> list[str]:
    solving = []

    def run_solver(text: str) -> Run:
        start = perf_counter()
        answer = puzzlepad.solve(puzzle.name, text)
        solving.append(perf_counter() - start)
        return Run("finished", answer)

    def crash_above_five_rows(text: str) -> Run:
        return Run("crashed") if text.count("\n") > 6 else run_solver(text)

    search = make_timer(
        lambda: drive_hunt(Hunt(puzzle, seed, 5), run_solver, HUNTED_INPUTS)
    )() - sum(solving)
    large = [puzzlepad.generate(puzzle.name, size=puzzle.contest_size, seed=seed)]
    shrink = make_timer(
        lambda: drive_hunt(Hunt(puzzle, seed, 5, saved=large), crash_above_five_rows)
    )()
    each = command_line.time_hunt(
        puzzle.name, ["--", *PUZZLEPAD, "solve", puzzle.name], seed, seconds=3
    )
    return [puzzle.name, format_duration(search), format_duration(shrink), f"{1 / each:.0f}"]
