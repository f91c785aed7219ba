"""Sheets, the modal side panels."""

import pytest
from playwright.sync_api import expect

from tests.support.links import encode_fragment

CHEATED = "2\n1 A 2 1A no\n2 Q 1\n"


def open_sheet(ui):
    ui.page.get_by_role("button", name="Problem").click()
    sheet = ui.page.locator("#statement")
    expect(sheet).to_be_visible()
    return sheet


def test_backdrop_click_does_not_reach_page_and_sheet_traps_focus(ui):
    ui.open_puzzle("quartets").solve_input(CHEATED)
    covered_button = ui.page.get_by_role("button", name="Generate").bounding_box()
    sheet = open_sheet(ui)
    ui.page.mouse.click(covered_button["x"] + 5, covered_button["y"] + 5)
    expect(sheet).to_be_hidden()
    assert ui.check_output("no\n2") == "accepted"
    expect(ui["input"]).to_have_value(CHEATED)

    open_sheet(ui)
    for key in ["Tab"] * 6 + ["Shift+Tab"] * 8:
        ui.page.keyboard.press(key)
        assert ui.page.evaluate("document.activeElement.matches('dialog, dialog *, body')")
    sheet.get_by_role("button", name="Close").press("Escape")
    expect(ui.page.get_by_role("button", name="Problem")).to_be_focused()


@pytest.mark.core
def test_back_closes_sheet_and_closing_removes_its_history_entry(ui):
    ui.open_puzzle("quartets").paste_text("input", "1\n1 Q 3\n")
    ui.open_puzzle("quartets", fragment=encode_fragment(input=CHEATED))
    expect(ui["input"]).to_have_value(CHEATED)
    sheet = open_sheet(ui)
    ui.page.evaluate("history.back()")
    expect(sheet).to_be_hidden()
    expect(ui["input"]).to_have_value(CHEATED)

    open_sheet(ui).get_by_role("button", name="Close").press("Escape")
    ui.wait_until("async () => !history.state.sheet")
    ui.page.evaluate("history.back()")
    expect(ui["input"]).to_have_value("1\n1 Q 3\n")


def test_result_that_arrives_behind_sheet_survives_closing_it(ui, host):
    with host.block_requests("python-full"):
        ui.open_puzzle(
            "quartets", fragment=encode_fragment(input="1\n1 Q 3\n", code="print('yes')")
        )
        ui["hunt"].click()
        sheet = open_sheet(ui)
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
    counterexample = ui["input"].input_value()
    sheet.get_by_role("button", name="Close").click()
    ui.wait_until("async () => !history.state?.sheet && !location.hash")
    expect(ui["input"]).to_have_value(counterexample)
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
