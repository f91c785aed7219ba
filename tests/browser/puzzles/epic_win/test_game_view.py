"""Browser tests of the interactive game."""

import pytest

from tests.support.accessibility import find_axe_violations
from tests.support.browser import expect
from tests.unit.puzzles.epic_win.machines import NAME


def open_level(ui, number):
    ui["play-tab"].click()
    ui.page.locator("#levels fieldset button").nth(number - 1).click()
    expect(ui["play-status"]).to_contain_text("hides in one of")


def expect_highlighted_states(ui, *states):
    expect(ui["figure"].locator(".now .lit text:not(.letter)")).to_have_text([*map(str, states)])


@pytest.mark.core
def test_levels_are_playable_by_mouse_and_keyboard(ui):
    open_level(ui.open_puzzle(NAME), 1)
    for _ in range(4):
        ui.page.locator(".move-buttons button").nth(1).click()
    expect(ui["play-status"]).to_have_attribute("data-outcome", "won")

    open_level(ui, 2)
    expect_highlighted_states(ui, 1, 2, 3, 4)
    ui.page.locator(".game-controls input").press("Space")
    ui.page.keyboard.press("r")
    expect(ui["play-status"]).to_contain_text("Cross off")
    chips = ui.page.locator(".candidate-list button")
    chips.nth(0).press("Enter")
    expect(ui.page.locator(".remark")).to_contain_text("still a candidate")
    chips.nth(2).press("Enter")
    expect_highlighted_states(ui, 1, 2, 4)
    chips.nth(3).press("Enter")
    expect_highlighted_states(ui, 2, 3)
    ui.page.keyboard.press("p")
    expect(ui.page.locator(".move-buttons button:focus")).to_contain_text("paper")
    expect(chips).to_have_count(2)
    ui.page.locator(".game-controls input").press("Space")
    expect_highlighted_states(ui, 3)
    for key in "srp":
        ui.page.keyboard.press(key)
    expect(ui["play-status"]).to_contain_text("5 rounds, the same as our machine")


def test_level_is_playable_by_touch_on_phone(new_user):
    ui = new_user(viewport={"width": 360, "height": 740}, has_touch=True).open_puzzle(NAME)
    open_level(ui, 1)
    paper = ui.page.get_by_role("button", name="paper", exact=True)
    ui.page.get_by_label("I cross off").tap()
    paper.tap()
    expect(ui["play-status"]).to_contain_text("Cross off")
    assert find_axe_violations(ui.page) == []
    ui["figure"].locator('.now [data-state="2"]').tap()
    expect_highlighted_states(ui, 1)
    for _ in range(3):
        paper.tap()
    expect(ui["play-status"]).to_have_attribute("data-outcome", "won")
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360
