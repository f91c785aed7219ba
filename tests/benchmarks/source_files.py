"""`puzzlepad stress` with its default settings, beside `g++ -O2` and the usual shell loop."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from tests.benchmarks import shell_loop
from tests.benchmarks.command_line import count_passed_inputs, iterate_core_counts, run_puzzlepad
from tests.benchmarks.measure import BenchmarkRow, make_speedup_row, make_timer, measure_interleaved

SECONDS = 10
# By suffix: the name, the target speed-up, and the loop's number of inputs.
LANGUAGES = {".cpp": ("C++", 3, 300), ".py": ("Python", 20, 30)}
FORKING_PRELUDE = "import os\n"  # This import prevents process reuse, so each run is forked.


def measure_rows(seed: int) -> list[BenchmarkRow]:
    has_compiler = shutil.which("g++")
    found = []
    for cores_label in iterate_core_counts():
        found += [measure_rate(".cpp", seed, cores_label)] if has_compiler else []
        found.append(measure_rate(".py", seed, cores_label))
        found.append(
            measure_rate(".py", seed, f"each run forked, {cores_label}", prelude=FORKING_PRELUDE)
        )
        found += [measure_edit(seed, cores_label)] if has_compiler else []
    return found


@contextmanager
def prepare_problem(suffix: str, seed: int, *, buggy: bool = False, prelude: str = ""):
    """Builds the problem for both sides. Yields its directory and the arguments of `stress`."""
    arguments = ["stress", f"sol{suffix}", f"--gen=gen{suffix}", f"--ref=brute{suffix}"]
    arguments.append(f"--seed={seed}")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        sources = shell_loop.read_sources(suffix, buggy=buggy)
        shell_loop.write_files({name: prelude + text for name, text in sources.items()}, directory)
        for role in shell_loop.ROLES if suffix == ".cpp" else ():
            shell_loop.compile_program(directory, role)
        run_puzzlepad([*arguments, "--seconds=0.01", "--save=fail"], directory)
        yield directory, arguments


def measure_rate(suffix: str, seed: int, cores_label: str, prelude: str = "") -> BenchmarkRow:
    """Our time includes the command's start-up, and only inputs that are new count."""
    language, target, inputs = LANGUAGES[suffix]
    with prepare_problem(suffix, seed, prelude=prelude) as (directory, arguments):

        def run_baseline():
            seconds, has_failed = shell_loop.run_loop(directory, suffix, seed, inputs)
            assert not has_failed
            return seconds / inputs

        def run_stress():
            start = perf_counter()
            done = run_puzzlepad([*arguments, f"--seconds={SECONDS}"], directory)
            return (perf_counter() - start) / count_passed_inputs(done)

        times = measure_interleaved(run_baseline, run_stress, runs=3)
    return make_speedup_row(
        f"`stress`, per input, all in {language}, {cores_label}", *times, target
    )


def measure_edit(seed: int, cores_label: str) -> BenchmarkRow:
    with prepare_problem(".cpp", seed, buggy=True) as (directory, arguments):

        def run_baseline():
            shell_loop.compile_program(directory, "sol")
            assert shell_loop.run_loop(directory, ".cpp", seed, 1000)[1]

        def run_stress():
            with (directory / "sol.cpp").open("a") as source:
                source.write("// An edit.\n")
            done = run_puzzlepad([*arguments, "--save=fail", "--verbose"], directory)
            assert "Shrunk" in done.stdout

        times = measure_interleaved(make_timer(run_baseline), make_timer(run_stress), runs=3)
    return make_speedup_row(
        f"`stress`, edited C++ to a shrunk counterexample, {cores_label}", *times, 1
    )
