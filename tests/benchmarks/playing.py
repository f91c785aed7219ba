"""A move in Play: from a real key press to the frame that shows the new position.

A module in puzzles/ defines `LARGEST_GAME`, in rows, and `list_games(text)`, which returns
pairs of the moves already made and the keys to press next.
"""

from importlib import import_module
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

import puzzlepad
from puzzlepad.puzzles.registry import list_puzzles
from sitegen.toolchain import DIST
from tests.benchmarks.measure import BenchmarkRow, format_duration
from tests.benchmarks.page import measure_frame_seconds
from tests.support.browser import PageDriver, launch_browser
from tests.support.host import serve_directory
from tests.support.links import encode_fragment

MAX_MOVES = 8  # For each game.
LARGE_INPUTS = 2  # For each size.
# How long the player waits before a game, and before each move.
READING_MS = 400
PAUSE_MS = 150

# Every move changes some words on the board, in the same render that draws the new position.
TIME_NEXT_MOVE = """() => {
  const board = document.querySelector("#explanation");
  const before = board.textContent;
  let pressed;
  addEventListener("keydown", (key) => { pressed = key.timeStamp }, { capture: true, once: true });
  window.moved = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The key made no move")), 10_000);
    new MutationObserver((_, watcher) => {
      if (!pressed || board.textContent === before) return;
      watcher.disconnect();
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => resolve((performance.now() - pressed) / 1000);
      requestAnimationFrame(() => afterPaint.port2.postMessage(null));
    }).observe(board, { subtree: true, childList: true, characterData: true });
  });
}"""


def measure_rows(seed):
    rng = Random(seed)
    with (
        sync_playwright() as playwright,
        serve_directory(DIST) as host,
        launch_browser(playwright) as browser,
    ):
        for puzzle in filter(lambda puzzle: puzzle.levels, list_puzzles()):
            ui = PageDriver(browser.new_page(viewport={"width": 1366, "height": 768}), host.url)
            ui.open_puzzle(puzzle.name).wait_until_stored()
            allowed = 2 * measure_frame_seconds(ui.page)
            for group_label, list_games in list_game_groups(puzzle, rng):
                times = [
                    seconds for game in list_games for seconds in time_moves(ui, puzzle, *game)
                ]
                yield summarize_moves(
                    f"{puzzle.title}: a move in Play, {group_label}", times, allowed
                )
            ui.page.close()


def list_game_groups(puzzle, rng):
    """Groups of games. A game is the fields of the link that opens it, and the keys to press."""
    puzzle_benchmark = import_module(f"tests.benchmarks.puzzles.{puzzle.package_name}")

    def list_games(text, **fields):
        return [
            ({"input": text, "moves": made, **fields}, keys)
            for made, keys in puzzle_benchmark.list_games(text)
        ]

    yield (
        "the levels",
        [list_games(puzzle.read_level(name), level=name)[-1] for name in puzzle.levels],
    )
    for size in sorted({puzzle.contest_size, puzzle_benchmark.LARGEST_GAME}):
        seeds = [rng.getrandbits(32) for _ in range(LARGE_INPUTS)]
        texts = [puzzlepad.generate(puzzle.name, size=size, seed=seed) for seed in seeds]
        yield f"{size:,} rows", [game for text in texts for game in list_games(text)]


def time_moves(ui, puzzle, fields, keys):
    """Yields each move's seconds."""
    page = ui.page
    page.goto("about:blank")
    page.goto(f"{ui.site}{puzzle.name}/{encode_fragment(puzzle=puzzle.name, tab='play', **fields)}")
    page.locator("[data-testid=play-status][data-outcome]").wait_for()
    page.locator("#explanation text.waiting").wait_for(state="detached")  # A graph's layout.
    page.wait_for_timeout(READING_MS)
    for key in keys[:MAX_MOVES]:
        page.evaluate(TIME_NEXT_MOVE)
        page.wait_for_timeout(PAUSE_MS)
        page.keyboard.press(key)
        yield page.evaluate("moved")


def summarize_moves(what, times, allowed):
    in_time = sum(seconds <= allowed for seconds in times) / len(times)
    ours = f"{format_duration(median(times))}, at worst {format_duration(max(times))}"
    result = f"{in_time:.0%} of {len(times)} in time"
    return BenchmarkRow(
        what, f"Two frames: {format_duration(allowed)}", ours, result, "95%", in_time >= 0.95
    )
