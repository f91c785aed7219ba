"""A warm page at the contest's limits: answers and frames."""

import json
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

import puzzlepad
from puzzlepad.puzzles.registry import list_puzzles
from puzzlepad.rpc import dispatcher
from sitegen.toolchain import DIST
from tests.benchmarks.measure import BenchmarkRow, format_duration, make_timer, measure_interleaved
from tests.support.browser import PageDriver, launch_browser
from tests.support.host import serve_directory

FRAMES = 240

# From the click until the frame with the answer has been drawn.
SOLVE = """() => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, watcher) => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
  }).observe(document.querySelector("#output"), { childList: true });
  document.querySelector("#solve").click();
})"""

# The gaps between frames, while playing or while the slider is dragged there and back.
GAPS = """async ([how, frames]) => {
  const slider = document.querySelector("[data-testid=step]");
  const play = document.querySelector(".controls .primary");
  const last = Number(slider.max);
  const moveTo = (step) => {
    slider.value = Math.round(step);
    slider.dispatchEvent(new Event("input"));
  };
  moveTo(last / 4);
  if (how === "playing") play.click();
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    if (how === "scrubbing") moveTo(last * (1 - Math.abs((2 * frame) / frames - 1)));
    else if (slider.valueAsNumber === last) play.click();
  }
  moveTo(0);
  return times.slice(1).map((time, index) => (time - times[index]) / 1000);
}"""

IDLE_GAPS = """async (frames) => {
  const times = [];
  while (times.length <= frames) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => (time - times[index]) / 1000);
}"""


def measure_frame_seconds(page):
    """Returns the median interval between frames on an idle `page`."""
    return median(page.evaluate(IDLE_GAPS, 30))


def measure_rows(seed):
    rng = Random(seed)
    with sync_playwright() as playwright, serve_directory(DIST) as host:
        browser = launch_browser(playwright)
        for puzzle in list_puzzles():
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            ui = PageDriver(page, host.url).open_puzzle(puzzle.name)
            ui.wait_for_python()
            ui.wait_until_stored()
            yield from measure_puzzle(ui, puzzle, rng)
            page.close()


def measure_puzzle(ui, puzzle, rng):
    def generate_input(shape):
        return puzzlepad.generate(puzzle.name, shape, puzzle.contest_size, rng.getrandbits(32))

    def measure_explanation_size(text):
        answer = puzzlepad.solve(puzzle.name, text)
        return len(
            json.dumps(send_request(puzzle, "explain", text=text, output=answer, options={}))
        )

    frame = measure_frame_seconds(ui.page)
    # Use the shape whose explanation is the largest.
    largest_shape = max(
        puzzle.shapes, key=lambda shape: measure_explanation_size(generate_input(shape))
    )
    texts = []

    def time_natively():
        texts.append(generate_input(largest_shape))
        return make_timer(lambda: send_request(puzzle, "solve", text=texts[-1]))()

    def time_in_page():
        ui.paste_text("input", texts[-1])
        ui.page.wait_for_timeout(300)
        seconds = ui.page.evaluate(SOLVE)
        ui.wait_for_explanation()
        ui.page.wait_for_timeout(1000)
        return seconds

    baseline, ours = measure_interleaved(time_natively, time_in_page, runs=9)
    allowed = 3 * baseline + 2 * frame
    figures = (
        format_duration(baseline),
        format_duration(ours),
        f"{ours / allowed:.0%} of the allowance",
    )
    yield BenchmarkRow(
        f"{puzzle.title}: warm Solve to answer", *figures, format_duration(allowed), ours <= allowed
    )

    for how in ("playing", "scrubbing"):
        gaps = ui.page.evaluate(GAPS, [how, FRAMES])
        # A long gap counts as all the frames that it missed.
        on_time = len(gaps) / sum(max(1, round(gap / frame)) for gap in gaps)
        rates = (f"{rate:.0f} frames/s" for rate in (1 / frame, len(gaps) / sum(gaps)))
        figures = *rates, f"{on_time:.1%} on time"
        yield BenchmarkRow(f"{puzzle.title}: {how}", *figures, "95%", on_time >= 0.95)


def send_request(puzzle, name, **arguments):
    return dispatcher.handle_request(
        json.dumps({"call": name, "puzzle": puzzle.name, "lang": "en", **arguments})
    )
