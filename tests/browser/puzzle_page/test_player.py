"""The step player and the canvas, which all puzzles share."""

import pytest
from playwright.sync_api import expect

from puzzlepad.puzzles.registry import list_puzzles

CAMERA_SELECTOR = "svg > g"


def get_camera_transform(ui):
    return ui["figure"].locator(CAMERA_SELECTOR).first.get_attribute("style").partition(";")[0]


def assert_controls_change_step(ui):
    last = ui["step"].get_attribute("max")
    caption = ui.page.locator(".caption")
    for key, step in [("End", last), ("ArrowRight", last), ("Home", "0"), ("ArrowRight", "1")]:
        ui.page.keyboard.press(key)
        expect(ui["step"]).to_have_value(step)
    first_caption = caption.inner_text()
    ui.page.get_by_role("button", name="Previous step").click()
    expect(ui["step"]).to_have_value("0")
    expect(caption).not_to_have_text(first_caption)
    ui["step"].fill("1")
    expect(caption).to_have_text(first_caption)


def assert_playback_pauses_and_finishes(ui):
    ui.page.get_by_label("Speed").select_option("0.25")
    ui["figure"].focus()
    ui.page.keyboard.press("Home")
    ui.page.keyboard.press("Space")
    expect(ui.page.get_by_role("button", name="Pause")).to_be_visible()
    ui.page.keyboard.press("Space")
    ui.page.get_by_label("Speed").select_option("8")
    ui.page.get_by_role("button", name="Play the steps").click()
    expect(ui["step"]).to_have_value(ui["step"].get_attribute("max"))
    expect(ui.page.get_by_role("button", name="Play the steps")).to_be_visible()


def assert_figure_zooms_pans_and_fits(ui):
    expect(ui["figure"].locator(CAMERA_SELECTOR).first).to_be_attached()
    box = ui["figure"].bounding_box()
    mouse, keyboard = ui.page.mouse, ui.page.keyboard
    transforms = [get_camera_transform(ui)]

    def drag_figure():
        mouse.move(box["x"] + 100, box["y"] + 100)
        mouse.down()
        mouse.move(box["x"] + 160, box["y"] + 140)
        mouse.up()

    zoom_in = ui.page.get_by_role("button", name="Zoom in").click
    for gesture in (
        zoom_in,
        drag_figure,
        lambda: mouse.wheel(0, -200),
        lambda: ui["figure"].press("Shift+ArrowLeft"),
    ):
        gesture()
        expect(ui["figure"].locator(f'{CAMERA_SELECTOR}[style^="{transforms[-1]}"]')).to_have_count(
            0
        )
        transforms.append(get_camera_transform(ui))
    assert len(set(transforms)) == 5
    keyboard.press("0")
    expect(ui["figure"].locator(f'{CAMERA_SELECTOR}[style^="{transforms[0]}"]')).to_have_count(1)


def test_canvas_and_player_work_for_each_puzzle(ui, puzzle):
    ui.open_puzzle(puzzle.name)
    assert_figure_zooms_pans_and_fits(ui)
    assert_controls_change_step(ui)
    assert_playback_pauses_and_finishes(ui)


@pytest.mark.core
def test_player_controls_work_in_each_browser(ui):
    for puzzle in list_puzzles():
        assert_controls_change_step(ui.open_puzzle(puzzle.name))


def test_player_ignores_keys_in_text_fields(ui):
    ui.open_puzzle("quartets")
    ui["step"].fill("1")
    text = ui["input"].input_value()
    ui["input"].focus()
    for key in ["Control+End", "ArrowLeft", "ArrowRight", "Home", "End", "Space"]:
        ui.page.keyboard.press(key)
    expect(ui["input"]).to_have_value(text + " ")
    expect(ui["step"]).to_have_value("1")
