"""Undo and Redo in the text boxes and the editor, for each source of a change."""

import pytest
from playwright.sync_api import expect

from tests.support.code_panel import CodePanel

TYPED_INPUT = "2\n3 0\n0 4\n"


def click_map_cell(ui):
    ui.page.get_by_role("button", name="Edit heroes").click()
    ui["figure"].click(position={"x": 100, "y": 60})


INPUT_CHANGES = {
    "cell": click_map_cell,
    "example": lambda ui: ui.page.locator("#examples").select_option("1"),
    "random": lambda ui: ui.page.get_by_role("button", name="Generate").click(),
    "file": lambda ui: ui.drop_file("input", "1\n5 5\n"),
}


def test_undo_restores_the_input_and_its_answer(ui):
    ui.open_puzzle("save-the-world").solve_input(TYPED_INPUT)
    answer = ui["output"].text_content()
    for name, change_input in INPUT_CHANGES.items():
        change_input(ui)
        expect(ui["input"], name).not_to_have_value(TYPED_INPUT)
        changed_input = ui["input"].input_value()
        ui.page.keyboard.press("Control+Z")
        expect(ui["input"], name).to_have_value(TYPED_INPUT)
        ui.expect_output(answer)
        ui["input"].press("Control+Shift+Z")
        expect(ui["input"], name).to_have_value(changed_input)
        ui["input"].press("Control+Z")
        expect(ui["input"], name).to_have_value(TYPED_INPUT)
        ui["input"].blur()


@pytest.mark.core
def test_each_text_box_has_its_own_undo_history(ui):
    ui.open_puzzle("save-the-world").paste_text("input", TYPED_INPUT)
    ui["answer-tab"].click()
    ui["answer"].fill("AAA")
    ui["input"].press("Control+Home")
    ui["input"].press("Delete")
    ui["input"].press("7")
    ui["answer"].press("Control+Z")
    expect(ui["answer"]).to_have_value("")
    ui["input"].press("Control+Z")
    ui["input"].press("Control+Z")
    expect(ui["input"]).to_have_value(TYPED_INPUT)


def test_undo_in_the_editor_does_not_change_the_input(ui):
    CodePanel(ui).open_page("save-the-world", text=TYPED_INPUT).enter_source("mine = 1")
    ui.page.locator("#code-drafts").select_option(label="Starter program")
    ui["code"].press("Control+Z")
    expect(ui["code"]).to_have_text("mine = 1")
    ui.page.reload()
    expect(ui["code"]).to_have_text("mine = 1")
    expect(ui["input"]).to_have_value(TYPED_INPUT)
