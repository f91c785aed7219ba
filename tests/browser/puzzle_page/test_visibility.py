"""Results are scrolled into the viewport, and the keyboard focus moves to the right element."""

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.registry import find_puzzle
from tests.browser.puzzle_page.layout import PHONE
from tests.support.code_panel import CodePanel
from tests.support.links import encode_fragment

SHORT_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FIVE_ROWS = "5\n1 Q 1\n1 A 2 2A yes\n1 Q 2\n1 A 2 3A yes\n1 A 2 4A yes\n"
COUNT_VISIBLE_ROWS = (
    "(box) => (box.clientHeight - 12) / parseFloat(getComputedStyle(box).lineHeight)"
)
FIND_COVERED_FOCUS = """() => {
  const focused = document.activeElement;
  const [{ x, y, width, height }] = focused.getClientRects();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  const cover = top?.closest(".player, .sheet-top, thead");
  return cover && !cover.contains(focused) && !focused.contains(cover) && focused.outerHTML;
}"""


def expect_in_viewport(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_main_elements_fit_desktop_and_laptop_viewports(ui, puzzle, lang):
    ui.open_puzzle(puzzle.name, lang)
    for width, height in [(1366, 768), (1920, 1080)]:
        ui.page.set_viewport_size({"width": width, "height": height})
        for test_id in ("input", "solve", "output", "figure", "step"):
            expect(ui[test_id]).to_be_in_viewport(ratio=1)

    ui.page.set_viewport_size({"width": 1366, "height": 650})
    ui["code-tab"].click()
    assert CodePanel(ui).hunt_source() == "wrong"
    ui.wait_for_explanation()
    editor = ui.page.locator("#editor")
    expect_in_viewport(editor, ui["hunt"], ui["input"], ui["verdict"], ui["figure"])
    assert editor.bounding_box()["height"] > 300
    assert ui["input"].evaluate(COUNT_VISIBLE_ROWS) >= 6
    assert ui.check_output("?") == "wrong"
    expect_in_viewport(ui["input"], ui["verdict"])
    assert ui["input"].evaluate(COUNT_VISIBLE_ROWS) >= 6


def test_proof_is_displayed_once_and_ctrl_enter_triggers_active_tab(ui):
    proof = puzzlepad.check("quartets", FIVE_ROWS, "yes").details

    def expect_wrong_verdict_with_one_proof():
        expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
        ui.wait_for_explanation()
        assert ui.page.locator("main").inner_text().count(str(proof[-1])) == 1

    panel = CodePanel(ui).open_page(text=FIVE_ROWS)
    panel.enter_source("print('yes')")
    ui["input"].press("Control+Enter")
    expect_wrong_verdict_with_one_proof()
    expect(ui.page.locator("#code-stdout")).to_have_text("yes")

    ui["answer-tab"].click()
    ui["answer"].fill("yes")
    expect(ui["verdict"]).to_have_count(0)
    ui["input"].press("Control+Enter")
    expect_wrong_verdict_with_one_proof()


def test_phone_scrolls_to_figure_and_caption_of_opened_link(new_user, puzzle):
    text = puzzlepad.generate(puzzle.name, size=puzzle.contest_size)
    ui = new_user(**SHORT_PHONE).open_puzzle(
        puzzle.name, fragment=encode_fragment(puzzle=puzzle.name, input=text)
    )
    expect(ui["figure"].locator("svg")).to_be_in_viewport(ratio=0.95)
    ui.page.locator(".controls input").evaluate("(slider) => { slider.stepUp(9999) }")
    counter, speed = (ui.page.locator(f".controls {part}") for part in (".position", "select"))
    assert counter.evaluate("(text) => text.scrollWidth <= text.clientWidth")
    above, below = counter.bounding_box(), speed.bounding_box()
    assert above["y"] + above["height"] <= below["y"]
    expect(ui.page.locator(".caption")).to_be_in_viewport(ratio=0.6)


def test_phone_scrolls_to_result_of_each_button(new_user):
    ui = new_user(**SHORT_PHONE).open_puzzle("quartets")
    ui.solve_input(FIVE_ROWS)
    expect_in_viewport(ui["output"], ui.page.locator(".headline"))
    assert ui.check_output("yes") == "wrong"
    expect_in_viewport(ui["verdict"])
    ui["code-tab"].click()
    assert CodePanel(ui).hunt_source("print('yes')") == "wrong"
    expect_in_viewport(ui["verdict"], ui["input"])


def test_sticky_elements_do_not_cover_the_focused_control(new_user, puzzle):
    def traverse_controls(count):
        for key in ["Tab"] * count + ["Shift+Tab"] * count:
            ui.page.keyboard.press(key)
            assert not ui.page.evaluate(FIND_COVERED_FOCUS)

    ui = new_user(**PHONE).open_puzzle(puzzle.name)
    ui["solve"].focus()
    traverse_controls(20)
    ui.page.locator("header [commandfor=writeup]").click()
    traverse_controls(ui.page.locator("#writeup a").count())


def test_rejected_move_is_reported_in_phone_viewport_without_scrolling(new_user):
    text = find_puzzle("epic-win").read_example("ring")
    fragment = encode_fragment(puzzle="epic-win", tab="play", input=text, moves=["r"])
    ui = new_user(**SHORT_PHONE).open_puzzle("epic-win", fragment=fragment)
    expect(ui["play-status"]).to_contain_text("Cross off")
    move_buttons = ui.page.locator(".move-buttons")
    expect_in_viewport(move_buttons)
    initial_box = move_buttons.bounding_box()
    ui.page.keyboard.press("r")
    expect_in_viewport(ui.page.locator(".remark p"))
    assert move_buttons.bounding_box() == initial_box


def select_with_focus(menu, value):
    menu.focus()
    menu.select_option(value)


def test_player_keys_work_after_each_action_and_arrows_stay_in_example_menu(ui):
    def generate_input():
        previous_text = ui["input"].input_value()
        ui.page.get_by_role("button", name="Generate").click()
        expect(ui["input"]).not_to_have_value(previous_text)

    ui.open_puzzle("epic-win").wait_for_python()
    example_menu = ui.page.locator("#examples")
    for perform_action in (
        ui["solve"].click,
        lambda: select_with_focus(ui.page.locator(".start-picker select"), "1"),
        generate_input,
        lambda: select_with_focus(example_menu, "1"),
    ):
        perform_action()
        text = ui["input"].input_value()
        ui.page.keyboard.press("ArrowRight")
        expect(ui["step"]).to_have_value("1")
        ui.page.keyboard.press("Space")
        expect(ui["step"]).to_have_value("2")
        expect(ui["input"]).to_have_value(text)
        ui["step"].fill("0")

    example_menu.focus()
    for _ in range(2):
        ui.page.keyboard.press("ArrowDown")
    expect(example_menu).to_have_value("3")


@pytest.mark.parametrize(("has_touch", "widths"), [(True, [360, 700]), (False, [1000, 1366])])
def test_editor_keyboard_hint_is_visible_at_each_width(new_user, has_touch, widths):
    ui = new_user(has_touch=has_touch)
    hint = CodePanel(ui).open_page().page.locator("#code-keys")
    for width in widths:
        ui.page.set_viewport_size({"width": width, "height": 700})
        expect(hint).to_be_visible()
        assert hint.evaluate("(text) => text.scrollWidth <= text.clientWidth"), width
