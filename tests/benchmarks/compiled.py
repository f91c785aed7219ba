"""C++ in the page: from Run to the verdict after an edit, and the download before the first."""

import subprocess
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from puzzlepad.puzzles.puzzle import Puzzle
from puzzlepad.puzzles.registry import list_puzzles
from sitegen.toolchain import DIST
from tests.benchmarks.measure import (
    PRESS_TO_VERDICT,
    BenchmarkRow,
    make_speedup_row,
    make_timer,
    measure_interleaved,
)
from tests.support.browser import PageDriver, launch_browser
from tests.support.code_panel import CodePanel
from tests.support.host import MockHost, serve_directory

MAX_MEGABYTES = 30


def measure_download(ui: PageDriver, host: MockHost) -> BenchmarkRow:
    panel = CodePanel(ui).open_page()
    ui.wait_until_stored()
    host.sent.clear()
    panel.select_language("cpp").run_source()
    megabytes = sum(size for _, size in host.sent) / 1e6
    what = "Bytes sent from choosing C++ to its first verdict"
    return BenchmarkRow(
        what, "", f"{megabytes:.1f} MB", "", f"{MAX_MEGABYTES} MB", megabytes <= MAX_MEGABYTES
    )


def measure_edit(ui: PageDriver, puzzle: Puzzle, directory: Path) -> BenchmarkRow:
    panel = CodePanel(ui).open_page(puzzle.name, text=None).select_language("cpp")
    panel.run_source()
    text = ui["input"].input_value()
    edits = (f"{puzzle.read_starter('.cpp')}int edit{number};\n" for number in count())

    def run_natively():
        (directory / "sol.cpp").write_text(next(edits))
        subprocess.run(["g++", "-std=gnu++20", "-O2", "sol.cpp"], cwd=directory, check=True)
        subprocess.run(directory / "a.out", input=text.encode(), capture_output=True, check=True)

    def time_in_page():
        panel.enter_source(next(edits))
        seconds = ui.page.evaluate(PRESS_TO_VERDICT, "run")
        assert ui["verdict"].get_attribute("data-status") in ("accepted", "wrong"), panel.debug_text
        return seconds

    theirs, ours = measure_interleaved(make_timer(run_natively), time_in_page)
    return make_speedup_row(f"{puzzle.title}: edited C++, Run to verdict", theirs, ours, 2)


def measure_rows(seed: int) -> list[BenchmarkRow]:
    with (
        tempfile.TemporaryDirectory() as directory,
        serve_directory(DIST, compress=True) as host,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
    ):
        ui = PageDriver(browser.new_page(), host.url)
        return [
            measure_download(ui, host),
            *(measure_edit(ui, each, Path(directory)) for each in list_puzzles()),
        ]
