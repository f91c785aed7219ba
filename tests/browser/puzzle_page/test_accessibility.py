"""Both languages, small and large screens, touch, keyboard and screen readers."""

import re

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.registry import list_puzzles
from tests.browser.puzzle_page.layout import PHONE, assert_page_is_valid

# The browser context's options and the page's language, by test id.
PRESETS = {
    "desktop-light-en": ({"color_scheme": "light"}, "en"),
    "phone-dark-ko": ({"color_scheme": "dark", **PHONE}, "ko"),
}


def assert_phone_layout_works_by_touch(ui, lang):
    tops = [ui[test_id].bounding_box()["y"] for test_id in ("input", "output", "figure")]
    assert tops == sorted(tops)
    for key in ("page.player.first", "page.player.forward"):
        ui.page.get_by_role("button", name=Message(key).render(lang), exact=True).tap()
    expect(ui["step"]).to_have_value("1")


@pytest.mark.parametrize("preset", PRESETS)
def test_puzzle_page_states_are_accessible(new_user, puzzle, preset):
    options, lang = PRESETS[preset]
    ui = new_user(reduced_motion="reduce", **options).open_puzzle(puzzle.name, lang)
    expect(ui["figure"].get_by_role("img")).to_have_accessible_name(re.compile(".{12}"))
    assert_page_is_valid(ui)
    if options.get("has_touch"):
        assert_phone_layout_works_by_touch(ui, lang)
    for sheet in ("statement", "writeup"):
        ui.page.locator(f"header [commandfor={sheet}]").click()
        assert_page_is_valid(ui)
        assert ui.page.locator(f"#{sheet}").evaluate("(e) => e.scrollWidth <= e.clientWidth")
        ui.page.keyboard.press("Escape")
    ui.solve_input(puzzlepad.generate(puzzle.name, size=puzzle.contest_size))
    ui.create_link()
    assert_page_is_valid(ui)
    wrong_output = puzzlepad.solve(puzzle.name, puzzle.read_example(puzzle.examples[0]))
    assert ui.check_output(wrong_output) == "wrong"
    assert_page_is_valid(ui)
    ui["input"].fill("2\n?")  # A stale figure is dimmed.
    assert_page_is_valid(ui)
    ui["solve"].click()
    expect(ui["error"]).to_be_visible()
    ui["code-tab"].click()
    expect(ui["code"]).to_be_visible()
    assert_page_is_valid(ui)


@pytest.mark.parametrize("preset", PRESETS)
def test_index_is_accessible_and_offers_every_page_on_first_screen(new_user, preset):
    options, lang = PRESETS[preset]
    ui = new_user(reduced_motion="reduce", **options)
    ui.page.goto(ui.site + ("" if lang == "en" else f"{lang}/"))
    assert_page_is_valid(ui)
    if not options.get("has_touch"):
        ui.page.set_viewport_size({"width": 1366, "height": 650})
    titles = {"stress": {"en": "Stress test", "ko": "스트레스 테스트"}[lang]}
    titles |= {puzzle.name: puzzle.title.render(lang) for puzzle in list_puzzles()}
    widths = set()
    for name, title in titles.items():
        card = ui.page.locator(f"a[href='{name}/']")
        expect(card.get_by_role("heading")).to_have_text(title)
        expect(card).to_be_in_viewport(ratio=0.99)
        widths.add(round(card.bounding_box()["width"]))
    assert len(widths) == 1


def test_keyboard_solves_and_steps_and_results_are_announced(ui):
    def press_tab_until(test_id):
        for _ in range(40):
            ui.page.keyboard.press("Tab")
            if ui.page.evaluate("document.activeElement.dataset.testid") == test_id:
                return
        pytest.fail(f"40 presses of Tab did not focus {test_id}")

    ui.open_puzzle("save-the-world")
    press_tab_until("input")
    ui.page.keyboard.press("Control+A")
    ui.page.keyboard.type("1\n3 0")
    press_tab_until("solve")
    ui.page.keyboard.press("Enter")
    ui.expect_output("AAA\n")
    ui.wait_for_explanation()
    expect(ui.page.get_by_role("status").get_by_role("heading")).to_contain_text("3")
    press_tab_until("step")
    ui.page.keyboard.press("End")
    expect(ui["step"]).to_have_value("3")
    expect(ui.page.locator(".caption")).to_have_attribute("aria-live", "polite")
