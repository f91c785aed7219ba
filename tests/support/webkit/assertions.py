"""Playwright's `expect(locator)`, over WebDriver. Each `to_…` also has its `not_to_…`."""

import operator
import re

from tests.support.webkit.waiting import wait_until


class Assertions:
    def __init__(self, locator, timeout_ms, negated=False):
        self.locator = locator
        self.timeout_ms = timeout_ms
        self.negated = negated

    def __getattr__(self, name):
        if not name.startswith("not_to_"):
            raise AttributeError(f"The WebKit adapter has no assertion {name}")
        opposite = Assertions(self.locator, self.timeout_ms, negated=True)
        return getattr(opposite, name.removeprefix("not_"))

    def to_have_count(self, count):
        self._expect_all("() => null", lambda values: len(values) == count, f"{count} elements")

    def to_be_attached(self):
        self._expect_all("() => true", _is_single_true, "attached")

    def to_be_visible(self):
        self._expect_all("helpers.isVisible", _is_single_true, "visible")

    def to_be_hidden(self):
        self._expect_all("helpers.isVisible", lambda values: not _is_single_true(values), "hidden")

    def to_be_in_viewport(self):
        self._expect_all("helpers.isInViewport", _is_single_true, "in the viewport")

    def to_be_enabled(self):
        self._expect_one("(it) => it.matches(':disabled')", False)

    def to_be_disabled(self):
        self._expect_one("(it) => it.matches(':disabled')", True)

    def to_be_focused(self):
        self._expect_one("(it) => it === document.activeElement", True)

    def to_be_checked(self):
        self.to_have_js_property("checked", True)

    def to_have_js_property(self, name, value):
        self._expect_one(f"(it) => it[{name!r}]", value)

    def to_have_value(self, value):
        self.to_have_js_property("value", value)

    def to_have_attribute(self, name, value):
        self._expect_one(f"(it) => it.getAttribute({name!r})", value)

    def to_have_id(self, value):
        self.to_have_attribute("id", value)

    def to_have_accessible_name(self, name):
        self._expect_one("helpers.getAccessibleName", name, _is_same_text)

    def to_contain_text(self, text):
        self._expect_one(
            "(it) => it.textContent",
            text,
            lambda actual, part: _collapse_spaces(part) in _collapse_spaces(actual),
        )

    def to_have_text(self, text):
        def matches_each_text(values):
            return len(values) == len(text) and all(
                _matches_expected(actual, expected, _is_same_text)
                for actual, expected in zip(values, text, strict=True)
            )

        if isinstance(text, list):
            self._expect_all("(it) => it.textContent", matches_each_text, repr(text))
        else:
            self._expect_one("(it) => it.textContent", text, _is_same_text)

    def _expect_one(self, function, expected, compare=operator.eq):
        """Fails unless exactly one element matches, even when negated."""
        self._wait_for_values(
            function,
            lambda values: (
                len(values) == 1 and _matches_expected(values[0], expected, compare) != self.negated
            ),
            f"{function} to give {expected!r}",
        )

    def _expect_all(self, function, predicate, expected):
        self._wait_for_values(function, lambda values: predicate(values) != self.negated, expected)

    def _wait_for_values(self, function, predicate, expected):
        expected = f"{self.locator}: {'not ' if self.negated else ''}{expected}"
        wait_until(lambda: self.locator.read_each(function), predicate, self.timeout_ms, expected)


def _is_single_true(values):
    assert len(values) <= 1, f"The locator matches {len(values)} elements"
    return values == [True]


def _matches_expected(actual, expected, compare):
    if isinstance(expected, re.Pattern):
        return actual is not None and expected.search(actual) is not None
    return compare(actual, expected)


def _is_same_text(actual, expected):
    return _collapse_spaces(actual) == _collapse_spaces(expected)


def _collapse_spaces(text):
    return " ".join(text.split())
