"""A game or a replay in an iframe whose parent has another origin."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.host import serve_directory
from tests.support.links import decode_link, encode_fragment

LOG = "2\n1 A 2 1A no\n2 Q 1\n"


@pytest.fixture
def open_frame(ui, tmp_path):
    """A function that embeds a URL on a second host, with no `allow`, and returns the frame."""
    with serve_directory(tmp_path) as parent_host:

        def embed_url(url):
            frame = f'<iframe src="{url}" width="720" height="480"></iframe>'
            (tmp_path / "index.html").write_text(f"<!doctype html>{frame}<textarea></textarea>")
            ui.page.goto(parent_host.url)
            return ui.page.frame_locator("iframe")

        yield embed_url


def wait_for_link_fields(frame, **expected):
    """Waits until the payload of "Open in Puzzlepad" has the `expected` fields."""
    link = frame.locator("#open-in-full")
    while not expected.items() <= decode_link(href := link.get_attribute("href"))[1].items():
        expect(link).not_to_have_attribute("href", href)


def test_embedded_game_undoes_copies_and_opens_with_its_moves(ui, open_frame):
    fragment = encode_fragment(puzzle="save-the-world", tab="play", input="1\n2 0\n")
    frame = open_frame(f"{ui.site}save-the-world/?embed{fragment}")
    status = frame.get_by_test_id("play-status")
    expect(status).to_have_attribute("data-outcome", "playing")
    status.click()
    ui.page.keyboard.type("aa")
    for key, outcome in [("Shift", "won"), ("Control+Z", "playing"), ("Control+Shift+Z", "won")]:
        ui.page.keyboard.press(key)
        expect(status).to_have_attribute("data-outcome", outcome)

    frame.get_by_role("button", name="Copy as an output").click()
    expect(frame.locator(".game-buttons .hint")).to_contain_text("Copied")
    ui.page.locator("textarea").press("ControlOrMeta+v")
    expect(ui.page.locator("textarea")).to_have_value("AA\n")

    with ui.page.expect_popup() as popup:
        frame.get_by_role("link", name="Open in Puzzlepad").click()
    expect(popup.value.get_by_test_id("play-status")).to_have_attribute("data-outcome", "won")
    expect(popup.value.locator("header")).to_be_visible()


def test_embedded_replay_opens_at_its_current_step(ui, open_frame):
    fields = {"input": LOG, "output": "yes", "code": "print('yes')"}
    # Unlike Node, a browser rejects data after a zlib stream, such as this Markdown suffix.
    frame = open_frame(f"{ui.site}quartets/?embed{encode_fragment(**fields)}__).")
    expect(frame.get_by_test_id("step")).to_have_value("2")
    expect(frame.locator("#open-in-full")).not_to_have_attribute("href", re.compile(r"\)"))
    frame.get_by_test_id("step").fill("1")
    wait_for_link_fields(frame, step=1, **fields)
