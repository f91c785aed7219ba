"""A text with very many lines is never put in a textarea, whose layout would take gigabytes."""

import pytest
from playwright.sync_api import expect

from tests.support.links import encode_fragment

CHEATING_INPUT = "2\n1 A 2 1A no\n2 Q 1\n"
TRACK_LINE_COUNTS = """window.maxLineCount = 0;
const { get, set } = Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value");
const recordLines = (text) => {
  maxLineCount = Math.max(maxLineCount, text.split("\\n").length);
};
Object.defineProperty(HTMLTextAreaElement.prototype, "value", {
  get() { recordLines(get.call(this)); return get.call(this) },
  set(text) { recordLines(text); set.call(this, text) },
})"""


@pytest.fixture
def ui(new_user):
    ui = new_user(permissions=["clipboard-read", "clipboard-write"])
    ui.page.add_init_script(TRACK_LINE_COUNTS)
    yield ui
    assert ui.page.evaluate("maxLineCount") < 100


def test_link_with_many_blank_lines_opens(ui):
    blank_lines = "\n" * 1_999_000
    ui.open_puzzle(
        "quartets",
        fragment=encode_fragment(input=blank_lines + CHEATING_INPUT, output=blank_lines + "no 2"),
    )
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")
    ui.expect_output("no\n2\n")
    expect(ui.page.locator("#input-large")).to_contain_text("1,999,004 lines")


def test_oversized_file_is_rejected_and_can_be_removed_after_reload(ui):
    ui.open_puzzle("quartets").drop_file("input", "150000\n" + "1 A 2 1A no\n" * 150_000)
    expect(ui["error"]).to_contain_text("limit is 10,000")
    ui.page.reload()
    notice = ui.page.locator("#input-large")
    expect(notice).to_contain_text("dropped.txt (150,002 lines")
    notice.get_by_role("button", name="Remove").click()
    expect(notice).to_be_hidden()
    expect(ui["error"]).to_be_hidden()


def test_large_paste_is_solved_and_typing_replaces_it(ui):
    ui.open_puzzle("quartets")
    ui.page.evaluate(
        "(text) => navigator.clipboard.writeText(text)", CHEATING_INPUT + "\n" * 150_000
    )
    ui["input"].press("Control+A")
    ui["input"].press("Control+V")
    ui["solve"].click()
    ui.expect_output("no\n2\n")
    ui["input"].press("1")
    expect(ui.page.locator("#input-large")).to_be_hidden()
    ui["input"].press("Control+Z")
    expect(ui.page.locator("#input-large")).to_be_visible()
