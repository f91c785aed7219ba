"""The real build, a host for it, and browsers. A test marked `core` runs in all three."""

import os
import re
import shutil
import uuid
from itertools import filterfalse
from pathlib import Path

import playwright.sync_api
import pytest
from hypothesis import settings

from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE
from sitegen.__main__ import main as build_site
from sitegen.browsers import find_firefox, find_webkit
from sitegen.toolchain import ROOT
from tests.support.browser import NO_SERVICE_WORKER, TIMEOUT_MS, PageDriver, expect, launch_browser
from tests.support.host import serve_directory

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Tests are imported after this, so the `expect` that they take from Playwright serves WebKit too.
playwright.sync_api.expect = expect

# The headless shell is the same engine. A full window takes longer to open than most tests run.
if shell := shutil.which("chromium-headless-shell"):
    os.environ.setdefault("PUZZLEPAD_CHROMIUM", shell)

# Firefox and WebKit report an aborted request as an uncaught script error.
NETWORK_ERROR = re.compile(
    r"A ServiceWorker (intercepted|passed)|fetch resource\.’|due to access control checks"
    r"|^FetchEvent\.respondWith received|^Fetch API cannot load"
)
FAILED = pytest.StashKey[bool]()
OPTIONAL_BROWSERS = {"firefox": find_firefox, "webkit": find_webkit}


def pytest_addoption(parser):
    parser.addoption(
        "--chromium-only", action="store_true", help="leave out Firefox, WebKit and Wine"
    )
    parser.addoption(
        "--no-browser",
        action="store_true",
        help="leave out the tests that need a browser or the site's build",
    )
    parser.addoption(
        "--quick", action="store_true", help="as --no-browser, and leave out those marked slow"
    )


def list_absent_browsers():
    return [name for name, find_browser in OPTIONAL_BROWSERS.items() if not find_browser()]


def pytest_configure():
    if "PUZZLEPAD_ALL_BROWSERS" in os.environ and (absent := list_absent_browsers()):
        raise pytest.UsageError(f"PUZZLEPAD_ALL_BROWSERS is set, but these are absent: {absent}")


def pytest_terminal_summary(terminalreporter):
    for name in list_absent_browsers():
        terminalreporter.write_line(f"{name} is not installed, so no test ran in it", yellow=True)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("core"):
        optional = [
            pytest.param(name, marks=pytest.mark.skipif(not find(), reason=f"{name} is absent"))
            for name, find in OPTIONAL_BROWSERS.items()
        ]
        metafunc.parametrize("browser_name", ["chromium", *optional])


def pytest_collection_modifyitems(config, items):
    def deselect_items(is_deselected):
        config.hook.pytest_deselected(items=list(filter(is_deselected, items)))
        items[:] = filterfalse(is_deselected, items)

    if config.option.chromium_only or config.option.no_browser or config.option.quick:
        deselect_items(needs_optional_platform)
    if config.option.quick or config.option.no_browser:
        deselect_items(is_slow if config.option.quick else needs_site)
    # The slowest files go first, so that the quick ones keep every core busy to the end.
    with_site = {item.path for item in items if needs_site(item)}
    slow = {item.path for item in items if is_slow(item)}
    items.sort(key=lambda item: (item.path not in with_site, item.path not in slow))


def is_slow(item):
    return needs_site(item) or item.get_closest_marker("slow") is not None


def needs_optional_platform(item):
    """Whether `item` runs in Firefox, in WebKit or, through the fixture `platform`, under Wine."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return parameters.get("browser_name") in OPTIONAL_BROWSERS or "platform" in item.fixturenames


def needs_site(item):
    return not {"browsers", "dist"}.isdisjoint(item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    item.stash[FAILED] = item.stash.get(FAILED, False) or report.failed
    return report


@pytest.fixture(autouse=True)
def failure_directory(tmp_path_factory, monkeypatch):
    """Replaces the user's store of remembered failures. The command creates it on first use."""
    directory = tmp_path_factory.getbasetemp() / "failures" / uuid.uuid4().hex
    monkeypatch.setenv(DIRECTORY_VARIABLE, str(directory))
    return directory


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    if built := os.environ.get("PUZZLEPAD_DIST"):
        return Path(built).resolve()
    directory = tmp_path_factory.mktemp("dist")
    build_site(directory)
    return directory


@pytest.fixture
def host(dist):
    with serve_directory(dist) as server:
        yield server


@pytest.fixture(scope="session")
def browsers():
    """A function that returns the browser with a given name, launching it on first use."""
    started = {}

    def get_browser(name, optimised=True):
        kind = (name, optimised or name != "chromium")
        return started.get(kind) or started.setdefault(kind, launch_browser(driver, *kind))

    with playwright.sync_api.sync_playwright() as driver:
        yield get_browser
        for browser in started.values():
            browser.close()


@pytest.fixture
def browser_name():
    return "chromium"


@pytest.fixture
def new_user(request, browsers, browser_name, host):
    """A function that opens a page in a new browser context, from `new_context` options.

    An uncaught error fails the test.
    """
    contexts, errors = [], []
    tracing = browser_name == "chromium" and "PUZZLEPAD_TRACES" in os.environ
    marks = {mark.name for mark in request.node.iter_markers()}

    def create_user(**options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        if browser_name == "chromium":
            # Chromium allows clipboard writes after a click, but its headless shell needs a
            # permission.
            options.setdefault("permissions", ["clipboard-write"])
        context = browsers(browser_name, "optimised" in marks).new_context(**options)
        contexts.append(context)
        if "offline" not in marks:
            context.add_init_script(NO_SERVICE_WORKER)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if tracing:
            context.tracing.start(snapshots=True, screenshots=True)
        return PageDriver(context.new_page(), host.url)

    yield create_user
    for number, context in enumerate(contexts):
        if tracing and (errors or request.node.stash[FAILED]):
            name = re.sub(r"\W+", "-", request.node.nodeid)[:150]
            context.tracing.stop(path=ROOT / f"test-results/{name}-{number}.zip")
        context.close()
    assert [error for error in errors if not NETWORK_ERROR.search(error)] == [], errors


@pytest.fixture
def ui(new_user):
    return new_user()
