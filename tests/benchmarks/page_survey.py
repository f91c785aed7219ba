"""Times every feature through the page, at three sizes."""

from random import Random
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

import puzzlepad
from puzzlepad.puzzles.registry import list_puzzles
from sitegen.toolchain import DIST
from tests.benchmarks.measure import format_duration, format_table
from tests.support.browser import PageDriver, launch_browser
from tests.support.code_panel import CodePanel
from tests.support.host import serve_directory

TINY = 3
RUNS = 3

# Presses a button or gives it a file, and times the frame in which each condition first holds.
PRESS = """async ({ button, file, conditions }) => {
  const find = (selector) => document.querySelector(selector);
  const before = { input: find("#input").value, output: find("#output").firstChild };
  const holds = {
    generated: () => find("#input").value !== before.input,
    answered: () => find("#output").firstChild !== before.output,
    drawn: () => find("#explanation").ariaBusy === "false",
    judged: () => find(".verdict"),
    linked: () => find("#link").value,
  };
  if (file && holds.judged()) throw new Error("An earlier verdict is still on show");
  const chosen = new DataTransfer();
  if (file) chosen.items.add(new File([file], "answer.txt"));
  const start = performance.now();
  if (!file) find(button).click();
  else Object.assign(find(button), { files: chosen.files }).dispatchEvent(new Event("change"));
  const times = [];
  for (const name of conditions) {
    do await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    while (!holds[name]() && performance.now() < start + 60_000);
    if (!holds[name]()) throw new Error(`Never ${name}`);
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""
COLUMNS = ["Solve: answer", "Solve: figure", "Check a file: verdict", "Generate", "Share"]


def build_report(seed):
    rng = Random(seed)
    rows, hunts = [], []
    with (
        sync_playwright() as playwright,
        serve_directory(DIST) as host,
        launch_browser(playwright) as browser,
    ):
        for puzzle in list_puzzles():
            ui = PageDriver(browser.new_page(), host.url).open_puzzle(puzzle.name)
            ui.wait_until_stored()
            ui["answer-tab"].click()
            for size in (TINY, puzzle.contest_size, puzzle.max_size):
                times = zip(
                    *(time_features(ui, puzzle, size, rng) for _ in range(RUNS)), strict=True
                )
                cells = [format_duration(median(column)) for column in times]
                rows.append([puzzle.name, f"{size:,}", *cells])
            hunts.append([puzzle.name, *time_starter(ui, puzzle)])
            ui.page.close()
    features = format_table(["Puzzle", "Rows", *COLUMNS], rows)
    return f"{features}\n{format_table(['The starter program', 'Run', 'Hunt and shrink'], hunts)}"


def time_features(ui, puzzle, size, rng):
    def time_button(button, *conditions, file=None):
        times = ui.page.evaluate(PRESS, {"button": button, "file": file, "conditions": conditions})
        ui.wait_for_explanation()
        ui.page.wait_for_timeout(500)
        return times

    text = puzzlepad.generate(puzzle.name, size=size, seed=rng.getrandbits(32))
    ui.paste_text("input", text)
    ui.page.wait_for_timeout(300)
    solve = time_button("#solve", "answered", "drawn")
    check = time_button("#answer-file", "judged", file=puzzlepad.solve(puzzle.name, text))
    ui.page.locator("#random input").fill(str(size))
    return [
        *solve,
        *check,
        *time_button("#random button", "generated"),
        *time_button("#share", "linked"),
    ]


def time_starter(ui, puzzle):
    panel = CodePanel(ui).open_page(puzzle.name, text=puzzle.read_example(puzzle.examples[0]))
    for press in (panel.run_source, panel.hunt_source):
        # Lets the spare interpreter start, as it does while a user reads.
        ui.page.wait_for_timeout(3000)
        start = perf_counter()
        press()
        yield format_duration(perf_counter() - start)
