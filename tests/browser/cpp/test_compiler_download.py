"""The compiler's download: progress, cancellation as the host sees it, retry and memory checks."""

import re
import select
import socket
from contextlib import suppress
from threading import Semaphore

import pytest
from playwright.sync_api import expect

from tests.support.code_panel import CodePanel
from tests.support.service_worker import IS_CONTROLLED, IS_INSTALLING, IS_SETTLED, LIST_CACHED_URLS

pytestmark = pytest.mark.offline

DISCONNECT_TIMEOUT_SECONDS = 30
# Only the service worker requests this page, so blocking it suspends an installation.
PRECACHED_PAGE = "/ko/index.html"
LOW_MEMORY_SCRIPTS = (
    "Object.defineProperty(navigator, 'deviceMemory', { value: 1, configurable: true })",
    """delete navigator.deviceMemory;
    WebAssembly.Memory = class { constructor() { throw new RangeError('no memory') } }""",
)
SUSPEND_NEXT_CACHE_LOOKUP = """() => {
  const { match } = CacheStorage.prototype;
  window.lookups = [];
  CacheStorage.prototype.match = async function (url, options) {
    if (!String(url).includes("llvm-")) return match.call(this, url, options);
    CacheStorage.prototype.match = match;
    await new Promise((resolve) => lookups.push(resolve));
    return match.call(this, url, options);
  };
}"""

# Resolves to whether the page requests LLVM after that lookup. Lookups complete in order, so ten
# further ones outlast the two that the page makes before it fetches.
RESUME_AND_CHECK_FOR_DOWNLOAD = """async () => {
  const { fetch } = window;
  const urls = [];
  window.fetch = (url, options) => urls.push(String(url)) && fetch(url, options);
  lookups[0]();
  for (let count = 0; count < 10; count++) await caches.match("absent");
  return urls.some((url) => url.includes("llvm-"));
}"""


class DownloadMonitor:
    """Records the connection of each request for LLVM that reaches `host`."""

    def __init__(self, host):
        self.connections = connections = []
        self._arrivals = arrivals = Semaphore(0)

        class RecordingHandler(host.RequestHandlerClass):
            def do_GET(self):  # noqa: N802
                if "/llvm-" in self.path:
                    connections.append(self.connection)
                    arrivals.release()
                super().do_GET()

        host.RequestHandlerClass = RecordingHandler

    def wait_for_request(self):
        assert self._arrivals.acquire(timeout=DISCONNECT_TIMEOUT_SECONDS), "LLVM was not requested"

    def wait_for_disconnect(self):
        """Call this while the host blocks the response, so that only an abort can end it."""
        connection = self.connections[-1]
        is_readable = select.select([connection], [], [], DISCONNECT_TIMEOUT_SECONDS)[0]
        assert is_readable, "the download's connection is still open"
        with suppress(ConnectionError):
            assert connection.recv(1, socket.MSG_PEEK) == b""


@pytest.fixture
def monitor(host):
    return DownloadMonitor(host)


def press_and_expect_stopped(ui, button):
    button.click()
    expect(ui["verdict"]).to_have_attribute("data-status", "stopped")
    expect(ui.page.locator("#compiler")).to_contain_text("Fetch now")


def cancel_halfway(ui, host, monitor, button):
    with host.pause_responses("llvm-"):
        ui["run"].click()
        monitor.wait_for_request()
        expect(ui.page.locator("#compiler")).to_contain_text(re.compile(r"1\d of 2\d MB"))
        ui.wait_until(f"async () => (await ({LIST_CACHED_URLS})()).join().includes('sysroot-')")
        press_and_expect_stopped(ui, button)
        monitor.wait_for_disconnect()


def cancel_before_response(ui, host, monitor, button):
    with host.block_requests("llvm-"):
        ui["run"].click()
        monitor.wait_for_request()
        press_and_expect_stopped(ui, button)
        monitor.wait_for_disconnect()


def send_cache_request(ui):
    """Makes the page check for a new service worker, and ask it to fill its caches."""
    ui.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def create_deployment(dist, directory):
    """Links `dist` into `directory`, but changes the service worker and one page's revision."""
    for path in dist.iterdir():
        if path.name != "service-worker.js":
            (directory / path.name).symlink_to(path)
    script = (dist / "service-worker.js").read_text("utf-8")
    script, count = re.subn(rf'("{PRECACHED_PAGE[1:]}", "revision": ")', r"\g<1>2", script)
    assert count == 1
    (directory / "service-worker.js").write_text(script, "utf-8")
    return directory


def test_cancel_aborts_compiler_download(ui, host, monitor, dist, tmp_path):
    notice = ui.page.locator("#compiler")
    cancel_button = notice.get_by_role("button", name="Cancel")

    # No service worker controls the page, and the first one is installing.
    with host.block_requests(PRECACHED_PAGE):
        panel = CodePanel(ui).open_page().select_language("c")
        panel.enter_source('int main() { puts("yes"); }')
        ui.wait_until(IS_INSTALLING)
        cancel_halfway(ui, host, monitor, cancel_button)
        cancel_before_response(ui, host, monitor, ui["stop"])
    ui.page.wait_for_function(IS_CONTROLLED)
    ui.wait_until(IS_SETTLED)
    assert len(monitor.connections) == 2

    # The service worker is active, and has been asked to fill its caches.
    send_cache_request(ui)
    cancel_halfway(ui, host, monitor, ui["stop"])
    cancel_before_response(ui, host, monitor, cancel_button)

    # An update is installing, and the cache has the sysroot but not LLVM.
    host.directory = create_deployment(dist, tmp_path)
    ui.page.context.new_cdp_session(ui.page).send("Network.clearBrowserCache")
    with host.block_requests(PRECACHED_PAGE):
        send_cache_request(ui)
        ui.wait_until(IS_INSTALLING)
        cancel_halfway(ui, host, monitor, cancel_button)
    ui.wait_until(IS_SETTLED)
    assert len(monitor.connections) == 5

    # Stop comes while the page is still looking for the compiler in its cache.
    ui.page.evaluate(SUSPEND_NEXT_CACHE_LOOKUP)
    ui["run"].click()
    ui.page.wait_for_function("() => lookups.length")
    press_and_expect_stopped(ui, ui["stop"])
    assert ui.page.evaluate(RESUME_AND_CHECK_FOR_DOWNLOAD) is False

    host.faults["llvm-"] = "cut"
    assert panel.run_source() == "unsupported"
    expect(notice).to_contain_text("damaged or cut short")
    host.faults.clear()
    notice.get_by_role("button", name="Retry").click()
    expect(notice).to_have_count(0)
    assert panel.run_source() == "accepted"
    assert len(monitor.connections) == 7


def test_insufficient_memory_is_reported_before_download(ui, monitor):
    panel = CodePanel(ui).open_page().select_language("cpp")
    for script in LOW_MEMORY_SCRIPTS:
        ui.page.evaluate(f"() => {{ {script} }}")
        assert panel.run_source() == "unsupported"
        assert "800 MB of memory" in panel.verdict_text
    assert monitor.connections == []
