"""Prints every benchmark beside its baseline. A missed target is reported, and is no error."""

import argparse
import os
import secrets
from importlib import import_module

from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE
from sitegen.toolchain import ROOT

TARGETS = {
    "start-up": "tests.benchmarks.startup",
    **{
        file.stem.replace("_", "-"): f"tests.benchmarks.puzzles.{file.stem}"
        for file in sorted(ROOT.glob("tests/benchmarks/puzzles/*.py"))
    },
    "play": "tests.benchmarks.playing",
    "page": "tests.benchmarks.page",
    "page-stress": "tests.benchmarks.page_stress",
    "page-spec": "tests.benchmarks.page_spec",
    "browser-hunt": "tests.benchmarks.browser_hunt",
    "compiled": "tests.benchmarks.compiled",
    "command-line": "tests.benchmarks.command_line",
    "source-files": "tests.benchmarks.source_files",
    "watch": "tests.benchmarks.watch",
    "shrinking": "tests.benchmarks.shrinking",
    "generation": "tests.benchmarks.generation",
}
SURVEYS = {
    "survey": "tests.benchmarks.survey",
    "page-survey": "tests.benchmarks.page_survey",
    "stress-survey": "tests.benchmarks.stress_survey",
}


def main():
    everything = [*TARGETS, *SURVEYS]
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(everything)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    chosen = options.names or everything
    if unknown := set(chosen).difference(everything):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")

    os.environ[DIRECTORY_VARIABLE] = ""  # No benchmark reads or changes the user's failures.
    print(f"Seed {options.seed}\n")
    if TARGETS.keys() & chosen:
        print("| What | Baseline | Ours | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in filter(TARGETS.__contains__, chosen):
        for *cells, is_met in import_module(TARGETS[name]).measure_rows(options.seed):
            print(f"| {' | '.join(cells)} | {'yes' if is_met else '**no**'} |", flush=True)
    for name in filter(SURVEYS.__contains__, chosen):
        print(f"\n{import_module(SURVEYS[name]).build_report(options.seed)}", flush=True)


main()
