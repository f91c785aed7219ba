"""A stalled download is reported and can be retried. A slow download is not reported."""

import re
import time
from functools import partial

import pytest
from playwright.sync_api import expect

from sitegen.scripts import bundle_script
from tests.support.browser import TIMEOUT_MS
from tests.support.code_panel import CodePanel
from tests.support.service_worker import ENABLE_SAVE_DATA

pytestmark = pytest.mark.offline

CHEATING_LOG = "2\n1 A 2 1A no\n2 Q 1\n"
RUNTIME_PATTERNS = {
    "worker": r"/judge-\w+\.js$",
    "script": r"/pyodide-\w+\.js$",
    "wasm": r"\.wasm$",
    "library": r"/python-\w+\.bin$",
    "bundle": r"/puzzlepad-\w+\.bin$",
}
STALLS = [
    pytest.param(lambda host: host.block_requests, id="before_headers"),
    pytest.param(lambda host: host.pause_responses, id="in_body"),
]
COUNT_NETWORK_EVENTS = """window.networkEventCount = 0;
const { read } = ReadableStreamDefaultReader.prototype;
ReadableStreamDefaultReader.prototype.read = function () {
  return read.call(this).finally(() => networkEventCount++);
};
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", () => networkEventCount++);
  }
}"""


def cache_site_without_runner(ui):
    ui.page.add_init_script(ENABLE_SAVE_DATA)
    ui.open_puzzle("quartets").wait_until_stored()


@pytest.fixture
def ui(new_user):
    """A page with a fake clock, which counts its stream reads and worker messages."""
    ui = new_user()
    ui.page.clock.install()
    ui.page.add_init_script(COUNT_NETWORK_EVENTS)
    return ui


def repeat_until(step, until):
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not until():
        assert time.monotonic() < deadline, f"{until} was still false after {TIMEOUT_MS} ms"
        step()


def advance_clock(ui, until):
    def advance_one_second():
        ui.page.clock.run_for(1000)
        ui.page.evaluate("() => new Promise(requestAnimationFrame)")

    repeat_until(advance_one_second, until)


def simulate_slow_download(ui, throttle):
    """Sends a few more bytes every ten seconds, for two minutes on the page's clock."""

    def send_chunk():
        throttle.allow_fraction(min(throttle.allowed_fraction + 0.002, 0.99))
        ui.page.evaluate("() => new Promise(requestAnimationFrame)")

    for _ in range(12):
        ui.page.clock.run_for(10_000)
        count = ui.page.evaluate("networkEventCount")
        repeat_until(send_chunk, partial(ui.page.evaluate, f"networkEventCount > {count}"))


def request_solve(ui, host):
    # A blocked download may also block the `load` event.
    ui.page.goto(f"{host.url}quartets/", wait_until="domcontentloaded")
    ui.paste_text("input", CHEATING_LOG)
    ui["solve"].click()


@pytest.mark.parametrize("stall", STALLS)
@pytest.mark.parametrize("file", RUNTIME_PATTERNS)
def test_stall_is_reported_and_retry_finishes_the_solve(ui, host, file, stall):
    failure = ui.page.locator("#load-failure")
    with stall(host)(RUNTIME_PATTERNS[file]):
        request_solve(ui, host)
        advance_clock(ui, until=failure.is_visible)
        expect(failure).to_contain_text("stalled")
        expect(ui.page.get_by_role("progressbar")).to_be_hidden()
        host.faults.clear()  # The stalled response stays open, and new requests succeed.
        ui.page.get_by_role("button", name="Retry").click()
        ui.expect_output("no\n2\n")


def test_stall_during_retry_is_reported(ui, host):
    failure = ui.page.locator("#load-failure")
    host.faults[RUNTIME_PATTERNS["wasm"]] = "missing"
    ui.open_puzzle("quartets", "ko")
    expect(failure).to_contain_text("404")
    with host.pause_responses(RUNTIME_PATTERNS["wasm"]):
        ui.page.locator("#retry").click()
        ui.page.wait_for_function("() => document.getElementById('loading-bar').value > 0.4")
        advance_clock(ui, until=failure.is_visible)
        expect(failure).to_contain_text("멈춰")


@pytest.mark.parametrize("file", ["script", "wasm", "library"])
def test_slow_download_is_not_a_stall(ui, host, file):
    with host.pause_responses(RUNTIME_PATTERNS[file]) as throttle:
        request_solve(ui, host)
        simulate_slow_download(ui, throttle)
    ui.expect_output("no\n2\n")


def test_request_queued_behind_a_slow_download_is_not_a_stall(ui, host):
    with (
        host.block_requests(RUNTIME_PATTERNS["library"]),
        host.pause_responses(RUNTIME_PATTERNS["wasm"]) as throttle,
    ):
        request_solve(ui, host)
        simulate_slow_download(ui, throttle)
    ui.expect_output("no\n2\n")


def test_device_suspension_is_not_a_stall(ui, host):
    with host.pause_responses(RUNTIME_PATTERNS["wasm"]):
        request_solve(ui, host)
        ui.page.clock.fast_forward("01:00:00")
    ui.expect_output("no\n2\n")


def test_stalled_lazy_bundle_does_not_block_solve_and_the_next_run_works(new_user, host):
    ui = new_user(service_workers="block")
    ui.page.clock.install()
    with host.pause_responses("/lazy-"):
        panel = CodePanel(ui).open_page()
        panel.enter_source("print('yes')")
        ui["run"].click()
        ui["solve"].click()
        ui.expect_output("yes\n")
        ui["code-tab"].click()
        advance_clock(ui, until=ui["verdict"].is_visible)
        expect(ui["verdict"]).to_contain_text(re.compile("lazy-.* has stalled"))
        host.faults.clear()
        assert panel.run_source() == "accepted", panel.debug_text


@pytest.mark.parametrize("stall", STALLS)
def test_stalled_runner_download_is_reported_and_the_next_run_works(ui, host, stall):
    cache_site_without_runner(ui)
    with stall(host)("python-full"):
        panel = CodePanel(ui).open_page()
        ui.wait_for_python()
        panel.enter_source("print('yes')")
        ui["run"].click()
        advance_clock(ui, until=ui["verdict"].is_visible)
        expect(ui["verdict"]).to_contain_text("stalled")
        host.faults.clear()
        assert panel.run_source() == "accepted", panel.debug_text


def test_stalled_editor_is_reported_and_opens_once_downloaded(new_user, host):
    ui = new_user(service_workers="block")
    ui.page.clock.install()
    ui.open_puzzle("quartets").wait_for_python()
    with host.pause_responses("/code-panel-"):
        ui["code-tab"].click()
        advance_clock(ui, until=ui.page.get_by_text("editor could not be fetched").is_visible)
    expect(ui["code"]).to_be_visible()


def test_slow_runner_download_is_not_a_stall(ui, host):
    cache_site_without_runner(ui)
    with host.pause_responses("python-full") as throttle:
        CodePanel(ui).open_page().enter_source("print('yes')")
        ui["run"].click()
        simulate_slow_download(ui, throttle)
        expect(ui["verdict"]).to_have_count(0)
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")


def test_download_reports_progress_and_can_be_cancelled_and_restarted(ui, host, dist):
    [file] = dist.glob("assets/python-full-*")
    path, size = f"assets/{file.name}", file.stat().st_size
    script = bundle_script("site/platform/downloads.ts", "--global-name=downloads").decode()
    ui.open_puzzle("quartets").page.evaluate(f"() => {{ {script}; window.downloads = downloads }}")
    with host.pause_responses("python-full"):
        outcome = ui.page.evaluate(
            """([path, maxBytes]) => {
                const cancel = new AbortController();
                const onProgress = (received) => received > maxBytes && cancel.abort("cancelled");
                return downloads.fetchBytes(path, { signal: cancel.signal, onProgress })
                    .catch((reason) => reason) }""",
            [path, size // 4],
        )
        assert outcome == "cancelled"
        host.faults.clear()
        counts = ui.page.evaluate(
            """async (path) => {
                let received;
                const onProgress = (bytes) => (received = bytes);
                const content = await downloads.fetchBytes(path, { onProgress });
                return [received, content.byteLength] }""",
            path,
        )
    assert counts == [size, size]
