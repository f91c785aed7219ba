"""The game in a browser, by mouse, keyboard and touch."""

import pytest
from playwright.sync_api import expect

from puzzlepad.puzzles.save_the_world import PUZZLE
from tests.browser.puzzles.save_the_world.coordinates import click_cell, get_cell_position
from tests.support.accessibility import find_axe_violations


def open_level(ui, number):
    ui.open_puzzle(PUZZLE.name)
    ui["play-tab"].click()
    ui.page.get_by_role("button", name=f"Level {number}:").click()
    expect(ui["play-status"]).to_contain_text("Drag a route")


def drag_through_cells(ui, start_cell, *cells):
    """Drags from `start_cell`, with one mouse event for each of `cells`, adjacent or not."""
    ui.page.mouse.move(*get_cell_position(ui, start_cell))
    ui.page.mouse.down()
    for cell in cells:
        ui.page.mouse.move(*get_cell_position(ui, cell))
    ui.page.mouse.up()


def expect_orders(ui, letters):
    expect(ui.page.locator(".hero-controls code")).to_have_text(letters)


@pytest.mark.core
def test_level_is_won_by_mouse_and_by_keyboard(ui):
    open_level(ui, 2)
    initial_position = get_cell_position(ui, (2, 1))
    drag_through_cells(ui, (-2, 0), (1, 0))
    expect_orders(ui, "DD")
    drag_through_cells(ui, (2, 0), (2, 1), (4, 1), (2, 1), (2, 0), (0, 0))
    expect_orders(ui, "AA")
    expect(ui["play-status"]).to_have_attribute("data-outcome", "broken")
    expect(ui["figure"].locator(".fault")).to_have_text("Joint arrival at tick 2")
    assert find_axe_violations(ui.page) == []
    click_cell(ui, (1, 0))
    expect_orders(ui, "A")
    click_cell(ui, (1, 1))
    expect_orders(ui, "AW")
    click_cell(ui, (0, 0))
    expect(ui["play-status"]).to_contain_text("That is par")
    assert get_cell_position(ui, (2, 1)) == initial_position

    ui.page.get_by_role("button", name="Restart").press("Enter")
    expect_orders(ui, "")
    ui.page.keyboard.type("wxecsxaq")
    expect_orders(ui, "XAQ")
    expect(ui["play-status"]).to_contain_text("That is par")


def test_level_is_won_by_touch(new_user):
    ui = new_user(viewport={"width": 360, "height": 740}, has_touch=True)
    open_level(ui, 2)
    ui["figure"].scroll_into_view_if_needed()
    initial_position = get_cell_position(ui, (2, 1))
    cdp_session = ui.page.context.new_cdp_session(ui.page)
    for kind, cell in (("Start", (2, 0)), ("Move", (2, 1)), ("Move", (1, 1)), ("Move", (0, 0))):
        point = dict(zip("xy", get_cell_position(ui, cell), strict=True))
        cdp_session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]}
        )
    cdp_session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_orders(ui, "WAZ")
    assert get_cell_position(ui, (2, 1)) == initial_position
    for cell in ((-2, 0), (-1, 0)):
        ui.page.touchscreen.tap(*get_cell_position(ui, cell))
    expect_orders(ui, "D")
    ui.page.get_by_role("button", name="Right (D)").tap()
    expect(ui["play-status"]).to_contain_text("That is par")
