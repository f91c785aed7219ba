"""Offline use, new deployments, and the requests that a page makes."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.registry import list_puzzles
from tests.support.browser import LIST_SNAPSHOTS, PageDriver
from tests.support.code_panel import HONEST_LOG, CodePanel
from tests.support.project import build_project, copy_project
from tests.support.service_worker import (
    ENABLE_SAVE_DATA,
    IS_CONTROLLED,
    IS_INSTALLING,
    IS_SETTLED,
    IS_WAITING,
    LIST_CACHED_URLS,
)

pytestmark = pytest.mark.offline

TRUNCATED_INPUT = "2\n1 Q 1\n"
OLD_ERROR_TEXT, NEW_ERROR_TEXT = "as the count says", "as your count promises"
HAS_FETCHED_WASM = "() => performance.getEntries().some(({ name }) => name.endsWith('.wasm'))"
DELETE_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
SORTED_LIST_SOURCE = "from sortedcontainers import SortedList\nprint(SortedList(['yes', 'z'])[0])"
RECORD_STARTUPS = """window.startups = [];
window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => {
      if (data.result?.isFromSnapshot !== undefined) startups.push(data.result);
    });
  }
}"""


def disconnect_host(ui, host):
    """Drops every request and clears the HTTP cache, so only the service worker can respond."""
    host.faults[""] = "dropped"
    ui.page.context.new_cdp_session(ui.page).send("Network.clearBrowserCache")


def list_precached_urls(ui, dist, with_runner=False):
    runner_files = () if with_runner else ("python-full", "sandbox", "micropip")
    return [
        ui.site + file.relative_to(dist).as_posix()
        for file in [*dist.rglob("*.html"), *dist.glob("assets/*")]
        if not file.name.startswith(("llvm", "sysroot", *runner_files))
    ]


def wait_until_cached(ui, dist, with_runner=False):
    """Waits until the pages and assets of `dist` are cached, and its service worker is active."""
    urls = json.dumps(list_precached_urls(ui, dist, with_runner))
    ui.wait_until(f"""async () => {{
        const cachedUrls = await ({LIST_CACHED_URLS})();
        return {urls}.every((url) => cachedUrls.includes(url)) && ({IS_SETTLED})() }}""")


def wait_until_deployed(ui, dist, with_runner=False):
    """As `wait_until_cached`, where the service worker of `dist` replaces an earlier one.

    If the old worker was busy during the installation, the new one waits until it is idle. Chromium
    does not stop an idle worker while a debugger is attached, so this does.
    """
    urls = json.dumps(list_precached_urls(ui, dist, with_runner))
    ui.wait_until(f"""async () => {{
        const cachedUrls = await ({LIST_CACHED_URLS})();
        const isInstalling = await ({IS_INSTALLING})();
        return {urls}.every((url) => cachedUrls.includes(url)) && !isInstalling }}""")
    if ui.page.evaluate(IS_WAITING):
        session = ui.page.context.new_cdp_session(ui.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
    wait_until_cached(ui, dist, with_runner)


def deploy_build(ui, host, dist):
    """Makes `host` serve `dist`, and returns a new tab of that build."""
    host.directory = dist
    host.sent.clear()
    ui.page.context.new_cdp_session(ui.page).send("Network.clearBrowserCache")
    host.faults.clear()  # Last, because clearing the cache would abort an open tab's update.
    return PageDriver(ui.page.context.new_page(), host.url).open_puzzle("quartets")


def list_pyodide_requests(host):
    return [path for path, _ in host.sent if "/pyodide-" in path or "/python-" in path]


def expect_build(tab, button_text, error_text):
    tab.solve_input(TRUNCATED_INPUT)
    expect(tab["solve"]).to_have_text(button_text)
    expect(tab["error"]).to_contain_text(error_text)


def run_without_reloading(tab, source):
    tab["input"].fill(HONEST_LOG)
    tab["code-tab"].click()
    return CodePanel(tab).run_source(source)


@pytest.fixture(scope="module")
def updated_dist(tmp_path_factory):
    """A second build, with different pages, solvers, editor and runner, but the same Pyodide."""
    project = copy_project(tmp_path_factory.mktemp("updated"))
    for catalog in project.glob("pysrc/puzzlepad/locales/en/*.json"):
        text = catalog.read_text("utf-8").replace(OLD_ERROR_TEXT, NEW_ERROR_TEXT)
        catalog.write_text(text.replace('"Solve"', '"Solve it"'), "utf-8")
    for path, addition in (
        ("site/pages/puzzle/panels/code-panel.tsx", "console.debug(2);"),
        ("pysrc/puzzlepad/pyodide_runner/__init__.py", "EDITION = 2"),
    ):
        source = project / path
        source.write_text(f"{source.read_text('utf-8')}\n{addition}\n", "utf-8")
    return build_project(project)


def visit_and_disconnect(ui, host, dist, first_page):
    ui.page.goto(host.url + first_page)
    ui.page.wait_for_function(IS_CONTROLLED)
    disconnect_host(ui, host)
    expected_urls = list_precached_urls(ui, dist, with_runner=True)
    assert set(expected_urls) <= set(ui.page.evaluate(LIST_CACHED_URLS))
    assert [path for path, _ in host.sent if "/llvm-" in path or "/sysroot-" in path] == []


@pytest.mark.parametrize("first_page", ["", "quartets/", "stress/"])
def test_first_visit_caches_everything_but_the_compiler(ui, host, dist, first_page):
    visit_and_disconnect(ui, host, dist, first_page)


@pytest.mark.optimised
def test_every_page_works_offline_after_one_visit_to_a_statement(ui, host, dist):
    visit_and_disconnect(ui, host, dist, "ko/epic-win/statement/")
    for language, puzzle in zip(cycle(LANGUAGES), list_puzzles()):
        text = puzzlepad.generate(puzzle.name, size=7)
        ui.open_puzzle(puzzle.name, language).solve_input(text)
        ui.expect_output(puzzlepad.solve(puzzle.name, text))
        expect(ui["figure"].locator("svg")).to_be_visible()
        ui.page.goto(f"{host.url}{puzzle.name}/statement/")
        expect(ui.page.locator(".sample").first).to_be_visible()
    source = f"import atcoder.dsu\n{SORTED_LIST_SOURCE}"
    assert CodePanel(ui).open_page().run_source(source) == "accepted"
    ui.page.goto(f"{host.url}stress/")
    expect(ui["code"]).to_be_visible()
    assert CodePanel(ui).click_and_get_status("hunt") == "wrong"


@pytest.mark.core
def test_offline_url_without_slash_redirects_with_query_and_fragment(ui, host, dist):
    ui.open_puzzle("quartets").solve_input(HONEST_LOG)
    fragment = ui.create_link().partition("#")[2]
    ui.wait_until_stored()
    ui.solve_input(TRUNCATED_INPUT)
    host.faults[""] = "dropped"
    for page in sorted(dist.glob("*/**/index.html")):
        url = host.url + page.parent.relative_to(dist).as_posix()
        ui.page.goto(url)
        expect(ui.page.locator("h1")).to_be_visible()
        assert ui.page.evaluate("() => location.href") == f"{url}/"
        # Firefox logs an error for a download that a navigation aborts.
        if page.parent.name in (*LANGUAGES, "statement"):
            ui.page.wait_for_function(HAS_FETCHED_WASM)
        else:
            ui.wait_for_python()
    ui.page.goto(f"{host.url}ko/quartets?from=class#{fragment}")
    ui.expect_output("yes\n")
    url = ui.page.evaluate("() => location.href")
    assert url == f"{host.url}ko/quartets/?from=class#{fragment}"


def test_deleted_caches_are_restored_with_the_runner(ui, host, dist):
    ui.page.add_init_script(ENABLE_SAVE_DATA)  # The runner is then cached because it was opened.
    CodePanel(ui).open_page()
    wait_until_cached(ui, dist, with_runner=True)
    for trigger_refresh in (
        lambda: ui.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
        lambda: ui.open_puzzle("epic-win"),
    ):
        ui.page.evaluate(DELETE_CACHES)
        trigger_refresh()
        wait_until_cached(ui, dist, with_runner=True)
    disconnect_host(ui, host)
    assert CodePanel(ui).open_page(lang="ko").run_source(SORTED_LIST_SOURCE) == "accepted"


def test_deployment_is_atomic_and_reuses_pyodide(ui, host, dist, updated_dist):
    ui.open_puzzle("quartets").wait_until_stored()

    # An incomplete deployment leaves the old build active.
    host.directory = updated_dist
    host.sent.clear()
    host.faults["/ko/index.html"] = "cut"
    worker_state = ui.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => (installing.onstatechange = resolve));
        return installing.state }""")
    assert worker_state == "redundant"
    assert list_pyodide_requests(host) == []
    host.faults.clear()
    disconnect_host(ui, host)
    ui.page.reload()
    expect_build(ui, "Solve", OLD_ERROR_TEXT)

    new_tab = deploy_build(ui, host, updated_dist)
    expect_build(new_tab, "Solve it", NEW_ERROR_TEXT)
    wait_until_deployed(new_tab, updated_dist)
    assert list_pyodide_requests(host) == []

    # The old tab can open the editor and run code for the first time.
    assert run_without_reloading(ui, SORTED_LIST_SOURCE) == "accepted"

    disconnect_host(ui, host)
    expect_build(ui, "Solve", OLD_ERROR_TEXT)
    old_urls = set(list_precached_urls(ui, dist)) - set(list_precached_urls(ui, updated_dist))
    assert any("code-panel" in url for url in old_urls)
    assert old_urls <= set(ui.page.evaluate(LIST_CACHED_URLS))
    ui.page.reload()
    expect_build(ui, "Solve it", NEW_ERROR_TEXT)

    # The old build is deleted once only a tab of the new build is open.
    ui.page.close()
    new_tab.page.reload()
    expect_build(new_tab, "Solve it", NEW_ERROR_TEXT)
    new_tab.wait_until(f"""async () => {{
        const cachedUrls = await ({LIST_CACHED_URLS})();
        return !{json.dumps(list(old_urls))}.some((url) => cachedUrls.includes(url)) }}""")


def test_runner_and_compiler_work_offline_after_deployment(ui, host, dist, updated_dist):
    def list_compiler_requests():
        return [path for path, _ in host.sent if "/llvm-" in path or "/sysroot-" in path]

    old_tab = PageDriver(ui.page.context.new_page(), host.url).open_puzzle("quartets")
    c_source = 'int main() { puts("yes"); }'
    panel = CodePanel(ui).open_page().select_language("c")
    wait_until_cached(ui, dist, with_runner=True)
    expect(ui.page.locator("#compiler")).to_contain_text("25 MB")
    assert list_compiler_requests() == []
    assert panel.run_source(c_source) == "accepted"
    assert len(list_compiler_requests()) == 2
    assert sum(size for path, size in host.sent if path in list_compiler_requests()) < 30e6

    new_tab = deploy_build(ui, host, updated_dist)
    wait_until_deployed(new_tab, updated_dist, with_runner=True)
    ui.page.close()
    disconnect_host(new_tab, host)
    new_panel = CodePanel(new_tab).open_page()
    expect(new_tab["solve"]).to_have_text("Solve it")
    expect(new_tab["code-language"]).to_have_value("c")
    assert new_panel.run_source(c_source) == "accepted"
    assert list_compiler_requests() == []
    assert new_panel.select_language("python").run_source(SORTED_LIST_SOURCE) == "accepted"
    assert run_without_reloading(old_tab, SORTED_LIST_SOURCE) == "accepted"


def test_departed_tab_does_not_delete_the_files_of_an_open_one(ui, host, dist):
    ui.page.goto(host.url)
    wait_until_cached(ui, dist, with_runner=True)
    earlier_url = f"{ui.site}assets/earlier-0.js"
    departing_page = ui.page.context.new_page()
    departing_page.goto(host.url)
    departing_page.evaluate(
        """async (url) => {
          const name = (await caches.keys()).find((name) => name.startsWith("workbox"));
          await (await caches.open(name)).put(url, new Response(""));
        }""",
        earlier_url,
    )
    # A stopped worker reads the message only after its sender has left the site.
    session = ui.page.context.new_cdp_session(ui.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    departing_page.evaluate("""() => {
      addEventListener("pagehide", () =>
        navigator.serviceWorker.controller.postMessage({ ...document.documentElement.dataset }));
    }""")
    departing_page.close(run_before_unload=True)
    ui.page.evaluate(
        "url => Promise.all(url.map((each) => fetch(each)))", list_precached_urls(ui, dist)
    )
    assert earlier_url in ui.page.evaluate(LIST_CACHED_URLS)


def test_missing_runner_file_prompts_reload(ui, host):
    ui.page.add_init_script(ENABLE_SAVE_DATA)
    ui.open_puzzle("quartets").page.wait_for_function(IS_CONTROLLED)
    host.faults["python-full"] = "missing"
    assert run_without_reloading(ui, SORTED_LIST_SOURCE) == "unsupported"
    expect(ui["verdict"]).to_contain_text("reload the page")


@pytest.mark.core
def test_snapshot_is_restored_and_replaced_if_corrupt(ui):
    def reload_and_solve():
        ui.page.reload()
        ui.solve_input(TRUNCATED_INPUT)
        expect(ui["error"]).to_contain_text(OLD_ERROR_TEXT)

    ui.open_puzzle("quartets").wait_until_stored()
    ui.page.add_init_script(RECORD_STARTUPS)
    reload_and_solve()
    assert ui.page.evaluate("startups") == [{"isFromSnapshot": True}]

    ui.page.evaluate(f"""async () => {{
        const [{{ cache, request }}] = await ({LIST_SNAPSHOTS})();
        await cache.put(request, new Response("junk")) }}""")
    reload_and_solve()
    ui.page.wait_for_function("() => startups.length === 2")
    assert ui.page.evaluate("startups[0]") == {"isFromSnapshot": False}
    reload_and_solve()
    assert ui.page.evaluate("startups") == [{"isFromSnapshot": True}]


def test_page_is_same_origin_obeys_csp_and_loads_no_runner_with_save_data(ui, host):
    ui.page.add_init_script(ENABLE_SAVE_DATA)
    requested_urls = []
    ui.page.context.on("request", lambda request: requested_urls.append(request.url))
    ui.page.add_init_script(
        "window.violations = [];"
        "addEventListener('securitypolicyviolation', (e) => violations.push(e.effectiveDirective))"
    )
    for puzzle in list_puzzles():
        ui.open_puzzle(puzzle.name).solve_input(puzzlepad.generate(puzzle.name))
        ui.check_output("?")
        ui.create_link()
        ui.page.wait_for_function(IS_CONTROLLED)
        assert ui.page.evaluate("violations") == []
    assert [url for url in requested_urls if not url.startswith(host.url)] == []
    runner_files = ("micropip", "python-full", "sandbox")
    assert [path for path, _ in host.sent if any(name in path for name in runner_files)] == []

    ui.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: '1'}))"
    )
    ui.page.wait_for_function("() => violations.length === 1")


def test_index_page_prefetches_python(new_user, host):
    ui = new_user(service_workers="block")
    with ui.page.expect_request_finished(lambda request: request.url.endswith(".wasm")):
        ui.page.goto(host.url)
    assert len([path for path, _ in host.sent if path.endswith((".wasm", ".bin"))]) == 3


def test_index_page_prefetches_nothing_with_save_data(ui):
    ui.page.add_init_script(
        f"{ENABLE_SAVE_DATA}; window.fetch = (url) => (window.fetchedUrl = url)"
    )
    ui.page.goto(ui.site)
    assert ui.page.evaluate("window.fetchedUrl") is None
