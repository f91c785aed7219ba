"""Browser tests of the calling and recording games."""

from playwright.sync_api import expect

from puzzlepad.puzzles.quartets import PUZZLE
from tests.support.accessibility import find_axe_violations


def get_button(ui, name):
    return ui.page.get_by_role("button", name=name)


def expect_outcome(ui, outcome):
    expect(ui["play-status"]).to_have_attribute("data-outcome", outcome)


def test_levels_are_playable_by_mouse_and_keyboard(ui):
    ui.open_puzzle("quartets")["play-tab"].click()
    get_button(ui, "Action 1 proves it").click()
    expect_outcome(ui, "lost")
    expect(ui.page.locator(".q-first-deal .q-card")).to_have_count(32)
    get_button(ui, "Undo").click()
    expect_outcome(ui, "playing")
    initial_box = get_button(ui, "Next action").bounding_box()
    get_button(ui, "Next action").click(click_count=3)
    expect(ui["figure"]).to_contain_text("Action 4 of 5")
    assert get_button(ui, "Next action").bounding_box() == initial_box
    ui.page.locator("#action-3").click()
    get_button(ui, "Action 3 proves it").click()
    expect_outcome(ui, "won")
    expect(ui["figure"]).to_contain_text("player 1 denies having 3A")
    assert find_axe_violations(ui.page) == []

    get_button(ui, "Next level").press("Enter")
    expect(ui["figure"]).to_contain_text("Action 1 of 7")
    ui.page.keyboard.type("nnnnc")
    expect(ui["play-status"]).to_contain_text("Caught on the spot")
    expect(ui.page.locator(".q-shortcut")).to_have_text(["N", "C", "Y"])

    get_button(ui, f"Level {len(PUZZLE.levels)}:").click()
    expect(ui.page.locator(".q-shortcut")).to_have_text(["Y", "N", "Q"])
    expect(ui.page.locator("#play-panel")).not_to_contain_text("Keys")
    get_button(ui, "Is told no").dblclick()
    expect(ui.page.get_by_role("group", name="Player 2 asks")).to_be_visible()
    for _ in range(2):  # The second event is an auto-repeat.
        ui.page.keyboard.down("n")
    ui.page.keyboard.up("n")
    get_button(ui, "Hint").click()  # It is queued after every earlier move.
    expect(ui.page.locator(".remark p")).to_be_visible()
    expect(ui.page.locator(".q-progress b")).to_have_text("Actions: 2")


def test_recording_by_touch_reports_contradiction(new_user):
    ui = new_user(viewport={"width": 360, "height": 740}, has_touch=True).open_puzzle("quartets")
    ui["play-tab"].tap()
    get_button(ui, f"Level {len(PUZZLE.levels)}:").tap()

    def get_radio_button(group, name):
        return ui.page.get_by_role("group", name=group).get_by_label(name, exact=True)

    expect(get_radio_button("Player 1 asks", "1")).to_be_disabled()
    get_radio_button("Player 1 asks", "3").tap()
    get_radio_button("Set", "5").tap()
    get_radio_button("Card", "5C").tap()
    get_button(ui, "Gets 5C").tap()
    get_button(ui, "Is told no").tap()
    get_radio_button("Player 3 asks", "1").tap()
    expect_outcome(ui, "playing")
    assert find_axe_violations(ui.page) == []
    get_button(ui, "Is told no").tap()
    expect(ui["play-status"]).to_have_text("Player 1 cheated, and action 3 proves it.")
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360
    get_button(ui, "Use as the input").tap()
    expect(ui["input"]).to_have_value("3\n1 A 3 5C yes\n1 A 3 5C no\n3 A 1 5C no\n")
