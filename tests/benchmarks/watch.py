"""The time from a save to the verdict on ten samples, under `puzzlepad test --watch`."""

import random
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.benchmarks.measure import BenchmarkRow, format_duration, make_timer, measure_interleaved
from tests.support.watching import WAITING, start_watch

SAMPLE_COUNT = 10
PYTHON_TARGET_SECONDS = 0.5

# Each prints the number of distinct values, and the maximum. %d changes the code at every save.
PYTHON_SOLUTION = """input()
values = sorted(map(int, input().split()))
print(len(set(values)), values[-1] + 0 * %d)
"""
CPP_MAIN = """using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    map<long long, int> counts;
    for (auto& value : values) cin >> value, counts[value]++;
    sort(values.begin(), values.end());
    cout << counts.size() << ' ' << values.back() + 0 * %d << '\\n';
}
"""
CPP_INCLUDES = {
    "bits/stdc++.h": ["bits/stdc++.h"],
    "four standard headers": ["algorithm", "iostream", "map", "vector"],
}


def write_samples(directory, seed):
    rng = random.Random(seed)
    (directory / "test").mkdir()
    for number in range(1, SAMPLE_COUNT + 1):
        values = [rng.randint(-50, 50) for _ in range(rng.randint(1, 20))]
        path = directory / "test" / f"sample-{number}.in"
        path.write_text(f"{len(values)}\n{' '.join(map(str, values))}\n")
        path.with_suffix(".out").write_text(f"{len(set(values))} {max(values)}\n")


def measure_saves(name, template, run_baseline, seed):
    """Returns the median seconds of `run_baseline(source)`, and from a save to the verdict."""
    with tempfile.TemporaryDirectory() as directory:
        source, revisions = Path(directory, name), count()
        write_samples(source.parent, seed)
        source.write_text(template % next(revisions))
        with start_watch(source) as watch:

            def save_and_wait():
                source.write_text(template % next(revisions))
                watch.read_until(f"All {SAMPLE_COUNT} tests passed")

            def measure_save():
                seconds = make_timer(save_and_wait)()
                watch.read_until(WAITING)
                return seconds

            watch.read_until(WAITING)  # The first round may precompile a header.
            return measure_interleaved(make_timer(lambda: run_baseline(source)), measure_save)


def run_python_samples(source):
    for path in source.parent.glob("test/*.in"):
        command = [sys.executable, source]
        subprocess.run(command, input=path.read_bytes(), capture_output=True, check=True)


def compile_optimised(source):
    subprocess.run(["g++", "-O2", source, "-o", source.with_name("baseline")], check=True)


def measure_rows(seed):
    baseline, ours = measure_saves("sol.py", PYTHON_SOLUTION, run_python_samples, seed)
    yield BenchmarkRow(
        "Save to verdict on ten samples, Python (baseline: `python` on each)",
        format_duration(baseline),
        format_duration(ours),
        format_duration(ours),
        f"under {format_duration(PYTHON_TARGET_SECONDS)}",
        ours < PYTHON_TARGET_SECONDS,
    )
    for label, headers in CPP_INCLUDES.items() if shutil.which("g++") else ():
        template = "".join(f"#include <{header}>\n" for header in headers) + CPP_MAIN
        baseline, ours = measure_saves("sol.cpp", template, compile_optimised, seed)
        yield BenchmarkRow(
            f"Save to verdict on ten samples, C++ with {label} (baseline: `g++ -O2`)",
            format_duration(baseline),
            format_duration(ours),
            f"{baseline / ours:.1f}× as fast",
            "over 1×",
            ours < baseline,
        )
