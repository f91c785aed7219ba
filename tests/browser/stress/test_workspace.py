"""The stress page's layout, menus and list of tests."""

import pytest
from playwright.sync_api import expect

from tests.browser.stress.test_page import (
    choose_menu_item,
    open_stress_page,
    press_and_expect,
    upload_files,
)
from tests.support.accessibility import find_axe_violations
from tests.support.links import decode_link

SOLUTION_NAME = "abc300_d_second_attempt_with_a_segment_tree.py"
# Doubles each of 12 lines. The solution is wrong only on the last one.
TWELVE_LINE_FILES = {
    SOLUTION_NAME: "for row in range(12):\n    print(int(input()) * (2 if row < 11 else 3))\n",
    "brute.py": "for row in range(12):\n    print(int(input()) * 2)\n",
    "gen.py": "print(*range(101, 113), sep='\\n')\n",
    "1.in": "0\n" * 12,
    "1.out": "0\n" * 12,
}
# Lists the boxes around an element that have to be scrolled to show all of their content.
LIST_OVERFLOWS = """(element) => [element, element.parentElement]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.outerHTML)"""


def measure_pane_widths(page):
    cards = page.locator("#solution-card, #files-card, #result-card")
    return cards.evaluate_all("(cards) => cards.map((card) => card.offsetWidth)")


def test_counterexample_shows_whole_and_becomes_a_test(new_user):
    ui = open_stress_page(new_user(viewport={"width": 1366, "height": 650}))
    page = ui.page
    press_and_expect(ui, "run-all", "accepted")
    expect(ui["test-summary"]).to_contain_text("2 of 2")

    upload_files(ui, TWELVE_LINE_FILES)
    expect(ui["test"]).to_have_count(1)
    expect(page.locator("#files-card [data-file='1.in']")).to_have_count(0)
    name_box = page.locator("#solution-name")
    expect(name_box).to_have_text(SOLUTION_NAME)
    assert name_box.evaluate(LIST_OVERFLOWS) == []
    press_and_expect(ui, "hunt", "wrong")
    expect(ui["verdict"]).to_be_in_viewport(ratio=0.99)
    for box in (ui["input"], page.locator("#code-stdout"), page.locator("#code-expected")):
        expect(box).to_be_in_viewport(ratio=0.99)
        assert box.evaluate(LIST_OVERFLOWS) == []
    assert page.evaluate("document.documentElement.scrollHeight") == 650

    expect(ui["test"].last).to_contain_text("Counterexample 1")
    expect(ui["test-summary"]).to_have_text("1 WA · 1 not run")
    expect(ui["test"].last).to_contain_text("expected 224, found 336")
    page.locator("#keep-test").click()
    expect(ui["test"]).to_contain_text(["1.in", "My test 1"])
    expect(ui["verdict"]).to_have_attribute("data-stale", "false")
    files = decode_link(ui.create_link())[1]["files"]
    assert files["my1.out"].split() == [str(2 * value) for value in range(101, 113)]

    for size in ({"width": 360, "height": 650}, {"width": 1366, "height": 650}):
        page.set_viewport_size(size)
        press_and_expect(ui, "run-all", "wrong")
        expect(ui["verdict"]).to_be_in_viewport(ratio=0.99)
        expect(ui["test-summary"]).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert find_axe_violations(page) == []
    page.locator("[name=memory_limit]").fill("64")
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")

    upload_files(ui, TWELVE_LINE_FILES)  # The new problem has a test with the same path.
    expect(ui["test"]).to_have_count(1)
    expect(page.locator("[data-testid=test][data-verdict]")).to_have_count(0)


def test_panes_and_menus_work_by_pointer_and_keyboard(new_user):
    ui = open_stress_page(new_user(viewport={"width": 1366, "height": 768}))
    page = ui.page
    solution, files, result = default_widths = measure_pane_widths(page)
    box = page.locator("#files-splitter").bounding_box()
    page.mouse.move(box["x"] + 4, 400)
    page.mouse.down()
    page.mouse.move(box["x"] + 104, 400)
    page.mouse.up()
    page.locator("#result-splitter").press("ArrowLeft")
    expected_widths = [solution + 100, files - 132, result + 32]
    assert measure_pane_widths(page) == pytest.approx(expected_widths, abs=1)
    open_stress_page(ui)
    assert measure_pane_widths(page) == pytest.approx(expected_widths, abs=1)
    page.locator("#files-splitter").press("End")
    assert measure_pane_widths(page)[1] == 200
    choose_menu_item(ui, "more", "reset-layout")
    assert measure_pane_widths(page) == default_widths

    button, items = page.locator("#problems"), page.get_by_role("menuitem")
    button.press("ArrowUp")
    expect(items.last).to_be_focused()
    assert find_axe_violations(page) == []
    for key, expected_item in [("ArrowDown", 0), ("d", 3), ("ArrowUp", 2), ("Home", 0)]:
        page.keyboard.press(key)
        expect(items.nth(expected_item)).to_be_focused()
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    expect(items).to_have_count(0)
    button.press("Enter")
    page.keyboard.press("Tab")
    expect(ui["share"]).to_be_focused()

    page.set_viewport_size({"width": 360, "height": 650})
    for menu_id in ("more", "add-file", "problems"):
        page.locator(f"#{menu_id}").click()
        expect(page.get_by_role("menu")).to_be_in_viewport(ratio=0.99)
        page.locator("h1").click()
        expect(items).to_have_count(0)
