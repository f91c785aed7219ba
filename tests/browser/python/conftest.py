from contextlib import ExitStack
from functools import cache

import pytest

from tests.browser.python.sandbox import Sandbox
from tests.support.browser import NO_SERVICE_WORKER, TIMEOUT_MS, PageDriver
from tests.support.host import serve_directory


@pytest.fixture(scope="module")
def get_sandbox(browsers, dist):
    """A function that returns the module's one Sandbox per browser, since a new page is slow."""
    with ExitStack() as stack:
        host = stack.enter_context(serve_directory(dist))

        @cache
        def open_sandbox(browser_name, is_optimised):
            context = stack.enter_context(browsers(browser_name, is_optimised).new_context())
            context.add_init_script(NO_SERVICE_WORKER)
            context.set_default_timeout(TIMEOUT_MS)
            page_errors = []
            context.on("weberror", lambda error: page_errors.append(str(error.error)))
            return Sandbox(PageDriver(context.new_page(), host.url)), page_errors

        yield open_sandbox


@pytest.fixture
def sandbox(request, get_sandbox, browser_name):
    """A Sandbox whose page is shared with other tests. An uncaught page error fails the test."""
    is_optimised = browser_name != "chromium" or bool(request.node.get_closest_marker("optimised"))
    sandbox, page_errors = get_sandbox(browser_name, is_optimised)
    page_errors.clear()
    yield sandbox
    assert page_errors == []
