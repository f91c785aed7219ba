"""A user's code cannot access the network, the site's storage or the solvers."""

import pytest

from tests.support.browser import TIMEOUT_MS, PageDriver
from tests.support.code_panel import CodePanel
from tests.support.host import serve_directory
from tests.support.programs import make_correct_solution

# Requests `url` through each network API, then returns the names of the storage APIs that opened.
PROBE = """async (url) => {
  const waitForEvent = (target) => new Promise((resolve) => {
    for (const type of ["error", "load", "open", "message"]) target.addEventListener(type, resolve);
  });
  const nested = `fetch("${url}?nested", { mode: "no-cors" }).finally(() => postMessage(0))`;
  const senders = [
    () => fetch(`${url}?fetch`, { mode: "no-cors" }),
    () => {
      const request = new XMLHttpRequest();
      request.open("GET", `${url}?xhr`);
      request.send();
      return waitForEvent(request);
    },
    () => waitForEvent(new WebSocket(`${url.replace("http", "ws")}?socket`)),
    () => waitForEvent(new EventSource(`${url}?events`)),
    () => import(`${url}?module`),
    () => new FontFace("probe", `url(${url}?font)`).load(),
    () => waitForEvent(new Worker(`data:text/javascript,${encodeURIComponent(nested)}`)),
  ];
  await Promise.allSettled(senders.map(async (sendRequest) => sendRequest()));
  const stores = {
    // WebKit gives an opaque origin its own caches, so look for the site's cache by name.
    caches: async () => (await caches.has("site")) || Promise.reject(),
    indexedDB: () => new Promise((onsuccess, onerror) =>
      Object.assign(indexedDB.open("probe"), { onsuccess, onerror })),
    files: () => navigator.storage.getDirectory(),
  };
  const attempts = Object.entries(stores).map(async ([name, open]) => (await open(), name));
  return (await Promise.allSettled(attempts)).flatMap((attempt) => attempt.value ?? []);
}"""
CREATE_CACHE = "async () => void (await caches.open('site'))"
NETWORK_APIS = {"fetch", "xhr", "socket", "events", "module", "font", "nested"}


@pytest.fixture
def other_server(tmp_path):
    """A second server, which logs each request for its one page."""
    (tmp_path / "index.html").write_text("<!doctype html><title>Other</title>")
    with serve_directory(tmp_path) as server:
        yield server


@pytest.fixture
def panel(browsers, browser_name, host):
    """Unlike the default fixture, allows page errors, since each blocked request logs one."""
    with browsers(browser_name).new_context() as context:
        context.set_default_timeout(TIMEOUT_MS)
        yield CodePanel(PageDriver(context.new_page(), host.url)).open_page()


def list_requested_apis(server):
    return {path.partition("?")[2] for path, _ in server.sent if "?" in path}


def test_probe_succeeds_outside_sandbox(ui, other_server):
    ui.page.goto(other_server.url)
    ui.page.evaluate(CREATE_CACHE)
    assert ui.page.evaluate(PROBE, other_server.url) == ["caches", "indexedDB", "files"]
    assert list_requested_apis(other_server) == NETWORK_APIS


@pytest.mark.core
def test_sandbox_blocks_every_network_and_storage_api(panel, host, other_server):
    # `eval` is blocked, so the program runs JavaScript in a nested worker. Only a stress test keeps
    # an interpreter alive until that finishes, and a SyntaxError ends the test at once.
    script = f"""Promise.all({[other_server.url, host.url]}.map({PROBE}))
        .then((stores) => postMessage(JSON.stringify(stores)))"""
    launch = f"""
import js
from pyodide.ffi import create_proxy
if not hasattr(js, "probe"):
    js.probe = js.Worker.new("data:text/javascript," + js.encodeURIComponent({script!r}))
    js.probe.onmessage = create_proxy(lambda event, js=js: setattr(js, "stores", event.data))
if hasattr(js, "stores"):
    raise SyntaxError("stores opened: " + js.stores)
"""
    panel.page.evaluate(CREATE_CACHE)
    panel.set_seconds(hunt_seconds=40)
    panel.hunt_source(make_correct_solution(before=launch))
    assert "stores opened: [[],[]]" in panel.verdict_text
    assert other_server.sent == []
    assert list_requested_apis(host) == set()


@pytest.mark.core
def test_program_has_no_origin_network_or_solver(panel, other_server):
    source = f"""
        import importlib.util, js
        def is_blocked(operation):
            try:
                operation()
            except Exception:
                return True
        request = js.XMLHttpRequest.new()
        url = "{other_server.url}"
        assert is_blocked(lambda: (request.open("GET", url, False), request.send()))
        assert is_blocked(lambda: js.indexedDB.open("probe"))
        assert is_blocked(lambda: js.eval("1"))
        assert js.origin == "null" and not hasattr(js, "localStorage")
        assert importlib.util.find_spec("puzzlepad") is None
        print("yes")
    """
    assert panel.run_source(source) == "accepted", panel.debug_text
    assert other_server.sent == []


def test_forged_report_is_validated_and_escaped(panel):
    source = """
        import json, sys
        forged = {"outcome": "accepted", "cause": "../page", "line": 10**9, "traceback": "<img>"}
        sys.modules["_runner.runner"].classify_termination = lambda *_: forged
    """
    assert panel.run_source(source) == "error"
    assert panel.get_stream_text("stderr") == "<img>"
    assert panel.run_source("print('yes')") == "accepted"
