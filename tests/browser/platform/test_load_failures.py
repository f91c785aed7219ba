"""If the host or the browser cannot run the site, the page shows an error instead of hanging."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.offline

CHEATING_LOG = "2\n1 A 2 1A no\n2 Q 1\n"


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        (r"\.wasm$", "missing", "missing (HTTP 404)"),
        (r"\.wasm$", "mistyped", "application/wasm"),
        (r"\.wasm$", "cut", "damaged"),
        (r"/python-\w+\.bin$", "dropped", "connection"),
        (r"/puzzlepad-\w+\.bin$", "cut", "damaged"),
        (r"/pyodide-\w+\.js$", "mistyped", "text/javascript"),
        (r"/judge-", "missing", "missing (HTTP 404)"),
        (r"/judge-", "mistyped", "text/javascript"),
    ],
)
def test_failed_load_reports_its_cause_and_retry_finishes_the_solve(ui, host, file, fault, cause):
    host.faults[file] = fault
    ui.open_puzzle("quartets").paste_text("input", CHEATING_LOG)
    ui["solve"].click()
    expect(ui.page.locator("#load-failure")).to_contain_text(cause)
    expect(ui.page.get_by_role("progressbar")).to_be_hidden()
    host.faults.clear()
    ui.page.get_by_role("button", name="Retry").click()
    ui.expect_output("no\n2\n")
    expect(ui.page.locator("#load-failure")).to_be_hidden()


@pytest.mark.parametrize(
    ("file", "fault"),
    [("/quartets-page-", "missing"), ("/chunk-", "missing"), (r"\.js$", "mistyped")],
)
def test_script_load_failure_is_reported(ui, host, file, fault):
    host.faults[file] = fault
    ui.page.goto(f"{host.url}quartets/")
    expect(ui.page.get_by_text("scripts have not loaded")).to_be_visible()


def test_file_url_is_reported(ui, dist):
    ui.page.goto((dist / "quartets/index.html").as_uri())
    expect(ui.page.get_by_text("cannot run this page from a file://")).to_be_visible()


def test_missing_webassembly_is_reported_and_the_example_still_renders(ui):
    ui.page.add_init_script("delete window.WebAssembly")
    ui.open_puzzle("quartets")
    expect(ui.page.locator("#load-failure")).to_contain_text("no WebAssembly")
    expect(ui["figure"].locator("svg")).to_be_visible()


def test_backend_crash_is_reported_and_the_next_solve_works(ui):
    ui.open_puzzle("quartets").wait_for_python()
    ui.page.workers[0].evaluate("() => { JSON.stringify = () => { throw new Error('boom') } }")
    ui.solve_input(CHEATING_LOG)
    expect(ui["error"]).to_contain_text("boom")
    ui.solve_input(CHEATING_LOG)
    ui.expect_output("no\n2\n")
