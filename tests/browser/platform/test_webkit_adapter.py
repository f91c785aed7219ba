"""The adapter can fail a test: it sees uncaught errors, and its assertions do not always hold."""

import pytest

from sitegen.browsers import find_webkit
from tests.support.webkit.assertions import Assertions

pytestmark = [
    pytest.mark.skipif(not find_webkit(), reason="webkit is absent"),
    pytest.mark.parametrize("browser_name", ["webkit"]),
]


def test_uncaught_errors_are_reported_from_page_load(browsers, browser_name):
    errors = []
    with browsers(browser_name).new_context() as context:
        context.on("weberror", lambda event: errors.append(event.error))
        context.new_page().goto(
            "data:text/html,<script>console.error('only logged'); Promise.reject('rejected');"
            "throw new Error('thrown')</script>"
        )
    assert errors == ["Error: thrown", "Unhandled Promise Rejection: rejected"]


def test_false_assertion_fails(browsers, browser_name):
    with browsers(browser_name).new_context() as context:
        page = context.new_page()
        page.goto("data:text/html,<p>one</p><p hidden>two</p><input value=three disabled>")
        for selector, assertion, *arguments in [
            ("p", "to_have_count", 1),
            ("p", "to_have_text", "one"),
            ("p", "to_have_text", ["two", "one"]),
            ("p[hidden]", "to_be_visible"),
            ("p[hidden]", "to_be_in_viewport"),
            ("p[hidden]", "not_to_contain_text", "tw"),
            ("nav", "not_to_have_text", "one"),
            ("input", "to_be_hidden"),
            ("input", "to_be_enabled"),
            ("input", "to_have_value", "thre"),
        ]:
            with pytest.raises(AssertionError, match="Waited for"):
                getattr(Assertions(page.locator(selector), timeout_ms=0), assertion)(*arguments)
