"""How many inputs a second the page's hunt tries, beside the usual shell loop."""

import re
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from sitegen.toolchain import DIST
from tests.benchmarks.command_line import SOLUTION, time_shell_loop
from tests.benchmarks.measure import BenchmarkRow, make_speedup_row, measure_interleaved
from tests.support.browser import PageDriver, launch_browser
from tests.support.code_panel import CodePanel
from tests.support.host import serve_directory
from tests.support.programs import make_correct_solution


def time_hunt(panel: CodePanel) -> float:
    """Seconds per input, from the press to the verdict of a default hunt, large inputs included."""
    start = perf_counter()
    assert panel.hunt_source() == "accepted", panel.debug_text
    elapsed = perf_counter() - start
    return elapsed / int(re.search(r"([\d,]+) inputs", panel.verdict_text)[1].replace(",", ""))


def measure_row(ui: PageDriver, puzzle: str, program: Path, seed: int) -> BenchmarkRow:
    panel = CodePanel(ui).open_page(puzzle, text=None)
    assert panel.run_source(program.read_text("utf-8")) == "accepted", panel.debug_text
    command = [sys.executable, str(program)]
    loop, ours = measure_interleaved(
        lambda: time_shell_loop(puzzle, command, seed), lambda: time_hunt(panel), runs=3
    )
    return make_speedup_row(f"Hunt in the page on {puzzle}, per input, in Python", loop, ours, 20)


def measure_rows(seed: int) -> list[BenchmarkRow]:
    """The seed is the shell loop's. The page draws a fresh one for each hunt."""
    with (
        tempfile.TemporaryDirectory() as directory,
        serve_directory(DIST) as host,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
    ):
        quartets = Path(directory, "solution.py")
        quartets.write_text(make_correct_solution(), "utf-8")
        ui = PageDriver(browser.new_page(), host.url)
        return [
            measure_row(ui, "epic-win", SOLUTION, seed),
            measure_row(ui, "quartets", quartets, seed),
        ]
