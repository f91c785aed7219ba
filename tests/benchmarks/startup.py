"""From navigation to the first answer, beside the stock Pyodide recipe on the same host."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import puzzlepad
from puzzlepad.puzzles.registry import list_puzzles
from sitegen.browsers import find_chromium
from sitegen.runtime import PYODIDE, find_hosted_wheel
from sitegen.toolchain import DIST
from tests.benchmarks.measure import BenchmarkRow, make_speedup_row
from tests.benchmarks.slow_network import SlowNetwork
from tests.support.browser import NO_BACKGROUND_NETWORK, PageDriver
from tests.support.host import serve_directory

RUNS = 9
SLOW_RUNS = 3  # The throttle determines their time, so they hardly vary.
MAX_BYTES = 5_000_000

# Pastes as soon as Solve can be pressed. Each time is taken after the frame that shows the thing.
USER_SCRIPT = """([text, answer]) => {
  const shown = (isThere) => new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!isThere()) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
  });
  const find = (selector) => document.querySelector(selector);
  window.answered = shown(() => find("#output")?.textContent === answer);
  shown(() => find("#solve")?.disabled === false).then(() => {
    find("#input").value = text;
    find("#input").dispatchEvent(new Event("input"));
    find("#solve").click();
  });
}"""


def measure_rows(seed):
    puzzles = list_puzzles()
    trials = []
    with sync_playwright() as playwright, serve_site_and_stock() as (host, get_page_urls):
        # Warm-up: fills the host's gzip cache and the system's disk cache.
        with new_profile(playwright) as profile:
            name = puzzles[0].name
            for url in get_page_urls(name):
                time_visit(profile, url, name, puzzlepad.generate(name))
        for run in range(RUNS):
            puzzle = puzzles[run % len(puzzles)]
            texts = [
                puzzlepad.generate(puzzle.name, None, puzzle.contest_size, seed + 2 * run + i)
                for i in (0, 1)
            ]
            trials.append(
                [
                    time_visits(
                        playwright, host, url, puzzle.name, texts, with_slow_network=run < SLOW_RUNS
                    )
                    for url in get_page_urls(puzzle.name)
                ]
            )
    stock, ours = (
        {key: median(trial[key] for trial in side if key in trial) for key in side[0]}
        for side in zip(*trials, strict=True)
    )
    max_sent_bytes = max(our_trial["bytes"] for _, our_trial in trials)
    sizes = f"{stock['bytes'] / 1e6:.2f} MB", f"{max_sent_bytes / 1e6:.2f} MB"
    share = f"{max_sent_bytes / stock['bytes']:.0%} of it"
    return [
        make_speedup_row("First visit, to the answer", stock["first"], ours["first"], 3.5),
        make_speedup_row("Return visit, to the answer", stock["return"], ours["return"], 5),
        BenchmarkRow(
            "Bytes sent before the first answer", *sizes, share, "5 MB", max_sent_bytes <= MAX_BYTES
        ),
        make_speedup_row("First visit at 20 Mbit/s and 40 ms", stock["slow"], ours["slow"], 2),
    ]


@contextmanager
def serve_site_and_stock():
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(shutil.copytree(DIST, f"{temporary_directory}/site"))
        shutil.copytree(PYODIDE, directory / "stock")
        shutil.copytree(Path(__file__).with_name("stock"), directory / "stock", dirs_exist_ok=True)
        micropip = Path(shutil.copy(find_hosted_wheel("micropip"), directory / "stock")).name
        [wheel] = directory.glob("wheels/puzzlepad-*.whl")
        query = {"micropip": micropip, "wheel": f"../wheels/{wheel.name}"}
        with serve_directory(directory, compress=True) as host:

            def get_page_urls(name):
                """Returns the stock page's URL, then ours."""
                stock = f"{host.url}stock/?{urlencode({**query, 'puzzle': name})}"
                return stock, f"{host.url}{name}/"

            yield host, get_page_urls


def time_visits(playwright, host, url, puzzle, texts, with_slow_network):
    """Two visits with one new profile, then perhaps a slow first visit with another."""
    is_ours = "/stock/" not in url
    figures = {}
    with new_profile(playwright) as profile:
        host.sent.clear()
        page, figures["first"] = time_visit(profile, url, puzzle, texts[0])
        figures["bytes"] = sum(size for _, size in host.sent)
        if is_ours:
            PageDriver(page, host.url).wait_until_stored()
        page.close()
        wait_for_idle(profile)
        _, figures["return"] = time_visit(profile, url, puzzle, texts[1])
    if with_slow_network:
        with new_profile(playwright) as profile:
            host.network = SlowNetwork(20e6, 0.040)
            _, figures["slow"] = time_visit(profile, url, puzzle, texts[0])
            host.network = None
    return figures


@contextmanager
def new_profile(playwright):
    """Creates a profile on disk, as a user's is.

    A private window's cache is too small for Pyodide.
    """
    with tempfile.TemporaryDirectory() as directory:
        options = {"executable_path": find_chromium(), "args": NO_BACKGROUND_NETWORK}
        with playwright.chromium.launch_persistent_context(directory, **options) as profile:
            wait_for_idle(profile)
            yield profile


def wait_for_idle(profile):
    """Lets the browser finish its own start-up and cache writes, which belong to neither side."""
    profile.pages[0].wait_for_timeout(1500)


def time_visit(profile, url, puzzle, text):
    page = profile.new_page()
    page.add_init_script(f"({USER_SCRIPT})({[text, puzzlepad.solve(puzzle, text)]!r})")
    page.wait_for_timeout(300)
    page.goto(url, wait_until="commit")
    return page, page.evaluate("answered")
