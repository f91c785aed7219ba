"""The stress page's hunt, beside the usual shell loop over the same three files."""

import re
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from sitegen.toolchain import DIST
from tests.benchmarks import shell_loop
from tests.benchmarks.measure import (
    PRESS_TO_VERDICT,
    BenchmarkRow,
    make_speedup_row,
    make_timer,
    measure_interleaved,
)
from tests.browser.stress.test_page import open_stress_page, upload_files
from tests.support.browser import PageDriver, launch_browser
from tests.support.host import serve_directory

LOOPED_INPUTS = {".cpp": 400, ".py": 30}
RUNS = 3


def time_hunt(ui: PageDriver, status: str) -> float:
    """Seconds from the press to the verdict, with the page's default settings."""
    seconds = ui.page.evaluate(PRESS_TO_VERDICT, "hunt")
    assert ui["verdict"].get_attribute("data-status") == status, ui["verdict"].inner_text()
    return seconds


def load_problem(ui: PageDriver, files: dict[str, str]) -> None:
    """Opens `files` as a new problem, so that no earlier failure is tried first."""
    upload_files(ui, files)
    solution = next(text for name, text in files.items() if name.startswith("sol"))
    expect(ui["code"]).to_contain_text(solution.splitlines()[0])
    expect(ui["verdict"]).to_have_count(0)


def measure_rate(
    ui: PageDriver,
    directory: Path,
    suffix: str,
    seed: int,
    language: str,
    target: int,
    prelude: str = "",
) -> BenchmarkRow:
    files = shell_loop.read_sources(suffix)
    files[f"sol{suffix}"] = prelude + files[f"sol{suffix}"]
    shell_loop.write_files(files, directory)
    for role in shell_loop.ROLES if suffix == ".cpp" else ():
        shell_loop.compile_program(directory, role)
    load_problem(ui, shell_loop.read_sources(suffix, buggy=True))
    time_hunt(ui, "wrong")
    load_problem(ui, files)
    ui["input"].fill("1\n1\n")
    ui["run"].click()  # Builds the programs, as the loop's are built beforehand.
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")

    def time_loop_per_input() -> float:
        seconds, failed = shell_loop.run_loop(directory, suffix, seed, LOOPED_INPUTS[suffix])
        assert not failed
        return seconds / LOOPED_INPUTS[suffix]

    def time_hunt_per_input() -> float:
        seconds = time_hunt(ui, "accepted")
        inputs = re.search(r"([\d,]+) inputs", ui["verdict"].inner_text())[1]
        return seconds / int(inputs.replace(",", ""))

    theirs, ours = measure_interleaved(time_loop_per_input, time_hunt_per_input, runs=RUNS)
    return make_speedup_row(f"Stress in the page, {language}, per input", theirs, ours, target)


def measure_edit(ui: PageDriver, directory: Path, seed: int) -> BenchmarkRow:
    files = shell_loop.read_sources(".cpp", buggy=True)
    edits = (files | {"sol.cpp": f"// {number}\n{files['sol.cpp']}"} for number in count())

    def run_natively() -> None:
        shell_loop.write_files(next(edits), directory)
        shell_loop.compile_program(directory, "sol")
        assert shell_loop.run_loop(directory, ".cpp", seed, 10_000)[1]

    def time_in_page() -> float:
        load_problem(ui, next(edits))
        return time_hunt(ui, "wrong")

    theirs, ours = measure_interleaved(make_timer(run_natively), time_in_page, runs=5)
    return make_speedup_row("Edited C++ to a shrunk counterexample, in the page", theirs, ours, 1)


def measure_rows(seed: int) -> list[BenchmarkRow]:
    """The seed is the shell loop's. The page draws a fresh one for each hunt."""
    with (
        tempfile.TemporaryDirectory() as name,
        serve_directory(DIST) as host,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
    ):
        ui, directory = open_stress_page(PageDriver(browser.new_page(), host.url)), Path(name)
        return [
            measure_rate(ui, directory, ".cpp", seed, "C++", 3),
            measure_edit(ui, directory, seed),
            measure_rate(ui, directory, ".py", seed, "Python", 30),
            measure_rate(ui, directory, ".py", seed, "Python with a set", 30, "seen = set()\n"),
        ]
