"""The stress page's time from a pasted statement to its spec, and to generate a large input."""

from statistics import median

from playwright.sync_api import expect, sync_playwright

from sitegen.toolchain import DIST
from tests.benchmarks.measure import BenchmarkRow, format_duration
from tests.browser.stress.test_page import choose_menu_item, open_stress_page
from tests.support.browser import PageDriver, launch_browser
from tests.support.host import serve_directory
from tests.support.statements import PASTE_CLIPBOARD, STATEMENT_HTML

RUN_COUNT = 3
TARGET_SECONDS = 1
LARGE_SPEC = "N\nA_1 ... A_N\nN = 200000\n1 <= A_i <= 10^9\n"
# Resolves to the seconds from a paste until an element with the given test id appears.
TIME_PASTE = f"""(element, [contents, testId]) => new Promise((resolve) => {{
  const start = performance.now();
  new MutationObserver(() => {{
    if (document.querySelector(`[data-testid=${{testId}}]`))
      resolve((performance.now() - start) / 1000);
  }}).observe(document.body, {{ childList: true, subtree: true }});
  ({PASTE_CLIPBOARD})(element, contents);
}})"""


def time_inference(ui: PageDriver, title: str) -> float:
    """Each `title` makes a new text, so that no cache has its result."""
    choose_menu_item(ui, "problems", "new-problem")
    expect(ui["inferred-spec"]).to_have_count(0)
    contents = {"text/html": STATEMENT_HTML.replace("Tallest Tower", title)}
    return ui["file-code"].evaluate(TIME_PASTE, [contents, "inferred-spec"])


def time_generation(ui: PageDriver) -> float:
    """Includes the preview's delay after an edit."""
    choose_menu_item(ui, "problems", "new-problem")
    ui.page.locator(".file-tabs [data-file='input.spec']").click()
    expect(ui["spec-input"]).to_have_count(0)
    seconds = ui["file-code"].evaluate(TIME_PASTE, [{"text/plain": LARGE_SPEC}, "spec-input"])
    expect(ui["spec-input"]).to_contain_text("200000")
    return seconds


def make_row(label: str, seconds: float) -> BenchmarkRow:
    result = f"{seconds / TARGET_SECONDS:.0%} of the limit"
    target = f"Under {TARGET_SECONDS} s"
    is_met = seconds < TARGET_SECONDS
    return BenchmarkRow(label, "None", format_duration(seconds), result, target, is_met)


def time_visit(ui: PageDriver, *, waits_for_preload: bool) -> list[float]:
    """A user who copies the statement after opening its tab has the inference code by then."""
    open_stress_page(ui).wait_until_stored()
    if waits_for_preload:
        with ui.page.expect_request_finished(lambda request: "/inference-" in request.url):
            ui.page.locator(".file-tabs [data-file='statement.md']").click()
        ui["input"].fill("3\n1 2 3\n")  # The backend draws it after the preload.
        expect(ui["figure"]).to_be_visible()
    return [time_inference(ui, "First"), time_inference(ui, "Second"), time_generation(ui)]


def measure_rows(_seed: int) -> list[BenchmarkRow]:
    with (
        serve_directory(DIST) as host,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
    ):

        def time_visits(*, waits_for_preload: bool) -> list[float]:
            timings = []
            for _ in range(RUN_COUNT):
                with browser.new_page() as page:
                    ui = PageDriver(page, host.url)
                    timings.append(time_visit(ui, waits_for_preload=waits_for_preload))
            return list(map(median, zip(*timings, strict=True)))

        cold, _, _ = time_visits(waits_for_preload=False)
        preloaded, warm, generation = time_visits(waits_for_preload=True)
    return [
        make_row("First paste to spec in the page, as soon as the tab opens", cold),
        make_row("First paste to spec in the page, once the tab has loaded", preloaded),
        make_row("Second paste to spec in the page", warm),
        make_row("A preview of 200,000 numbers in the page", generation),
    ]
