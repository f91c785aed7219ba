"""Screen presets and page-wide assertions for the puzzle page's tests."""

from tests.support.accessibility import find_axe_violations

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# The ids within the list of tests repeat in each row, so only its first row is included.
LIST_TEST_IDS = """[...document.querySelectorAll("[data-testid]")]
    .filter((element) => !element.closest("[data-testid=test] ~ [data-testid=test]"))
    .map((element) => element.dataset.testid)"""


def assert_page_is_valid(ui):
    """Assert no axe violation, no horizontal overflow and no duplicate `data-testid`."""
    assert find_axe_violations(ui.page) == []
    page_width = ui.page.evaluate("document.documentElement.scrollWidth")
    assert page_width <= ui.page.viewport_size["width"]
    test_ids = ui.page.evaluate(LIST_TEST_IDS)
    assert len(test_ids) == len(set(test_ids))
