"""Compares a downloaded figure, rasterized by resvg, with a screenshot of the page."""

import re
import subprocess
from base64 import b64encode
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import puzzlepad

RESVG = Path(__file__).parents[2] / "support/resvg.mjs"
# Fonts differ between renderers, so the comparison hides text, and the buttons over the figure.
SHAPES_ONLY_CSS = """
  #explanation { visibility: hidden }
  .surface { visibility: visible; background: var(--surface); border-radius: 0 !important }
  .surface text { visibility: hidden }
"""
TEXT_ELEMENT = re.compile(r"<text\b[^>]*/>|<text\b.*?</text>")
MAX_CHANNEL_DIFFERENCE = 32  # Out of 255, in any one channel.
# Returns the label and icon colour of each item in a legend that is outside the figure's SVG.
LIST_LEGEND_ITEMS = """() => [...document.querySelectorAll(".canvas + ul > li")].map((item) => {
  const shape = [...item.querySelectorAll("circle, rect, path")].at(-1);
  const { fill, stroke } = getComputedStyle(shape);
  const colour = stroke === "none" ? fill : stroke;
  return [item.lastChild.textContent, colour.match(/\\d+/g).map(Number)];
})"""


def download_svg(ui):
    with ui.page.expect_download() as download_info:
        ui.page.get_by_role("button", name="Download as SVG").click()
    return Path(download_info.value.path()).read_text("utf-8")


def rasterize_svg(svg):
    """Return the pixels of `svg` as rows of (red, green, blue)."""
    rgba = subprocess.check_output(["node", RESVG], input=svg.encode())
    pixels = list(zip(rgba[::4], rgba[1::4], rgba[2::4], strict=True))
    width = int(ElementTree.fromstring(svg).get("width"))
    return [pixels[start : start + width] for start in range(0, len(pixels), width)]


def capture_figure(ui):
    png = ui["figure"].screenshot(style=SHAPES_ONLY_CSS)
    width, height = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    size = f'width="{width}" height="{height}"'
    image = f'<image {size} href="data:image/png;base64,{b64encode(png).decode()}"/>'
    return rasterize_svg(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>')


def find_different_pixels(first, second):
    """Return the (x, y) where `first` is outside the colour range of the 3×3 block in `second`.

    Comparing with a range tolerates anti-aliasing and subpixel offsets.
    """
    positions = []
    for y in range(2, min(len(first), len(second)) - 2):
        for x in range(2, min(len(first[y]), len(second[y])) - 2):
            if first[y][x] != second[y][x]:
                nearby = (pixel for row in second[y - 1 : y + 2] for pixel in row[x - 1 : x + 2])
                channels = zip(first[y][x], zip(*nearby, strict=True), strict=True)
                if any(
                    max(min(near) - c, c - max(near)) > MAX_CHANNEL_DIFFERENCE
                    for c, near in channels
                ):
                    positions.append((x, y))
    return positions


def assert_shapes_match(ui):
    page, file = capture_figure(ui), rasterize_svg(TEXT_ELEMENT.sub("", download_svg(ui)))
    assert len({pixel for row in page for pixel in row}) > 50
    assert len(find_different_pixels(page, file)) < 30, "The SVG file lacks shapes"
    assert len(find_different_pixels(file, page)) < 30, "The SVG file has extra shapes"


def test_svg_matches_page_for_small_light_and_large_dark_figures(new_user, puzzle):
    ui = new_user(reduced_motion="reduce").open_puzzle(puzzle.name)
    ui["step"].fill("1")
    assert_shapes_match(ui)
    ui.page.emulate_media(color_scheme="dark")
    ui.solve_input(puzzlepad.generate(puzzle.name, next(iter(puzzle.shapes)), 100, 1))
    expect(ui["figure"].locator(".waiting")).to_have_count(0)
    ui["step"].fill("2")
    assert_shapes_match(ui)


def test_zoomed_route_preserves_stroke_width_and_dashes(new_user):
    ui = new_user(reduced_motion="reduce").open_puzzle("save-the-world")
    ui.solve_input("3\n-1 1\n0 1\n1 1\n")
    assert ui.check_output("C ZD DWDZZ") == "wrong"
    ui["step"].fill("2")
    ui.page.get_by_role("button", name="Zoom in").click()
    assert_shapes_match(ui)


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("epic-win", ["Candidate", "Drops out", "Where they go next"]),
        ("quartets", ["seen there", "deduced", "impossible"]),
        ("save-the-world", ["detour", "inbound", "moves"]),
    ],
)
def test_svg_includes_legend_at_phone_width(new_user, name, phrases):
    ui = new_user(viewport={"width": 360, "height": 740}).open_puzzle(name)
    ui["step"].fill("1")  # Some legend items are hidden at step 0.
    svg = download_svg(ui)
    pixels = rasterize_svg(svg)
    for phrase in phrases:
        pixels_without_phrase = rasterize_svg(svg.replace(f">{phrase}</text>", "></text>"))
        rows = zip(pixels, pixels_without_phrase, strict=True)
        text_columns = {x for a, b in rows if a != b for x in range(len(a)) if a[x] != b[x]}
        assert len(text_columns) > 3 * len(phrase), phrase
        assert max(text_columns) < len(pixels[0]) - 1, phrase
    legend_rows = pixels[round(ui["figure"].bounding_box()["height"]) :]
    colours = {pixel for row in legend_rows for pixel in row}
    for label, colour in ui.page.evaluate(LIST_LEGEND_ITEMS):
        assert f">{label}</text>" in svg
        assert tuple(colour) in colours, label
