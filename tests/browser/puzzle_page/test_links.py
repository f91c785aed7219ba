"""Permalinks in a real browser. tests/unit/site/links.test.ts covers their validation."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

import puzzlepad
from sitegen.toolchain import ROOT
from tests.support.links import decode_link, encode_fragment, load_released_links

HONEST_INPUT = "1\n1 A 2 1A no\n"
CHEATING_INPUT = "2\n1 A 2 1A no\n2 Q 1\n"


def decode_payload(link):
    return decode_link(link)[1]


def set_fragment(ui, value):
    ui.page.evaluate("(value) => { location.hash = value }", value)


@pytest.mark.core
@pytest.mark.parametrize("link", load_released_links("texts"), ids=lambda link: link["name"])
def test_released_link_opens(ui, link):
    ui.page.goto(ui.site + link["address"])
    for test_id, value in link["values"].items():
        expect(ui[test_id]).to_have_value(value)
    for selector, text in link["texts"].items():
        expect(ui.page.locator(selector)).to_contain_text(text)


def test_link_carries_unicode_step_options_and_settings(ui):
    text = "예제 입력 🎲\n2\nR 1 1 2\nP 2 2 1\n"
    fields = {"puzzle": "epic-win", "input": text, "options": {"start": 2}}
    ui.open_puzzle("epic-win", fragment=encode_fragment(**fields)).wait_for_python()
    ui["step"].fill("1")
    link = ui.create_link()
    assert decode_payload(link) == {**fields, "step": 1}
    caption = ui.page.locator(".caption").inner_text()
    ui.page.locator("#examples").select_option("1")
    ui.page.goto(link)
    expect(ui["input"]).to_have_value(text)
    expect(ui["step"]).to_have_value("1")
    expect(ui.page.locator(".caption")).to_have_text(caption)

    # A link's settings apply only while its code is in the editor.
    ui["code-tab"].click()
    ui["code-language"].select_option("cpp")
    standard, checks = ui.page.locator("#code-standard"), ui.page.locator("#code-checks")
    rule = ui.page.locator("#code-panel .rule select")
    standard.select_option("c++23")
    settings = {"language": "cpp", "standard": "c++17", "checks": False, "rule": "contest"}
    ui.open_puzzle("epic-win", fragment=encode_fragment(**fields, code="// theirs", **settings))
    expect(standard).to_have_value("c++17")
    expect(rule).to_have_value("contest")
    expect(checks).not_to_be_checked()
    ui.page.get_by_role("button", name="Back to my draft").click()
    expect(standard).to_have_value("c++23")
    expect(rule).to_have_value("exact")
    expect(checks).to_be_checked()


def test_displayed_link_follows_the_page_and_includes_the_output_on_request(ui):
    ui.open_puzzle("quartets").solve_input(HONEST_INPUT)
    first_link = ui.create_link()
    ui["input"].fill(CHEATING_INPUT)
    expect(ui["link"]).not_to_have_value(first_link)
    assert decode_payload(ui["link"].input_value())["input"] == CHEATING_INPUT

    ui.check_output("no\n1")
    expected = {"puzzle": "quartets", "input": CHEATING_INPUT, "options": {}}
    assert decode_payload(ui.create_link()) == expected
    ui.page.get_by_label("Include my output").check()
    link = ui.create_link()
    ui["answer"].fill("")
    expect(ui["verdict"]).to_have_count(0)
    ui.page.goto(link)
    expect(ui["answer"]).to_have_value("no\n1")
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")


@pytest.mark.core
def test_invalid_link_shows_its_error_and_no_result(ui):
    """Browsers' DecompressionStream implementations may differ on a truncated or altered stream."""
    valid = encode_fragment(input=CHEATING_INPUT)
    altered = valid[:20] + ("A" if valid[20] != "A" else "B") + valid[21:]
    damaged = [valid[:-1], valid[:-6], valid[:30], "#v1.", altered, valid + "AAAA"]
    damaged.append(valid[:-1] + ")")
    messages = {
        **dict.fromkeys(damaged, "damaged"),
        valid.replace("v1", "v2"): "newer format",
        encode_fragment(input=CHEATING_INPUT, puzzle="epic-win"): "another puzzle",
        encode_fragment(input=CHEATING_INPUT, output=" " * 30_000_000): "too large",
    }
    ui.open_puzzle("quartets", fragment=valid[:-2])
    expect(ui["error"]).to_contain_text("damaged")
    expect(ui["figure"].locator("svg")).to_have_count(0)
    for invalid, message in messages.items():
        set_fragment(ui, valid)
        ui.expect_output("no\n2\n")
        expect(ui["error"]).to_be_hidden()
        set_fragment(ui, invalid)
        expect(ui["error"]).to_contain_text(message)
        expect(ui["input"]).to_have_value("")
        ui.expect_output("")
        expect(ui["figure"].locator("svg")).to_have_count(0)


def test_invalid_options_are_ignored_and_the_step_is_clamped(ui, puzzle):
    text = puzzlepad.generate(puzzle.name, size=3)
    options = dict.fromkeys(["start", "hero", "deal", "card", "view"], -7.5)
    ui.open_puzzle(
        puzzle.name,
        fragment=encode_fragment(puzzle=puzzle.name, input=text, options=options, step=10**9),
    )
    expect(ui["figure"].locator("svg")).to_be_visible()
    expect(ui["step"]).to_have_value(ui["step"].get_attribute("max"))


def test_link_is_copied_or_saved_as_a_file_that_opens(new_user):
    ui = new_user(permissions=["clipboard-read", "clipboard-write"]).open_puzzle("quartets")
    link = ui.create_link()
    expect(ui.page.locator("#share-status")).to_have_text("Copied")
    assert ui.page.evaluate("navigator.clipboard.readText()") == link
    ui.page.evaluate("""() => {
        navigator.clipboard.write = () => Promise.reject();
        document.execCommand = () => false }""")
    assert ui.create_link() == link
    expect(ui.page.locator("#share-status")).to_contain_text("refused")
    expect(ui["link"]).to_be_focused()
    expect(ui.page.locator("#long-link")).to_be_hidden()

    text = puzzlepad.generate("quartets", size=1000)
    ui.paste_text("input", text)
    assert len(ui.create_link()) > 2000
    expect(ui.page.locator("#long-link")).to_contain_text("2,000")
    with ui.page.expect_download() as download:
        ui.page.get_by_role("button", name="Save as a file").click()
    ui["input"].fill("")
    ui.page.locator("#input-file").set_input_files(download.value.path())
    expect(ui["input"]).to_have_value(text)


def test_only_links_add_history_entries(ui):
    ui.open_puzzle("quartets")
    entry_count = ui.page.evaluate("history.length")
    draft = "1\n1 Q 3\n"
    ui.solve_input(draft)
    ui["step"].fill("1")
    ui.create_link()
    assert ui.page.evaluate("history.length") == entry_count

    ui.open_puzzle("quartets", fragment=encode_fragment(input=HONEST_INPUT))
    expect(ui["input"]).to_have_value(HONEST_INPUT)
    command = [sys.executable, "-m", "puzzlepad", "link", "quartets", "--site", ui.site]
    link = subprocess.check_output(command, input=CHEATING_INPUT, text=True, cwd=ROOT / "pysrc")
    ui.page.goto(link.strip())
    expect(ui["input"]).to_have_value(CHEATING_INPUT)
    ui.expect_output("no\n2\n")
    for direction, text in [
        ("back", HONEST_INPUT),
        ("back", draft),
        ("forward", HONEST_INPUT),
        ("forward", CHEATING_INPUT),
    ]:
        ui.page.evaluate(f"history.{direction}()")
        expect(ui["input"]).to_have_value(text)


def test_link_error_is_in_the_viewport_on_every_tab(ui):
    ui.open_puzzle("quartets")
    for width in (360, 1366):
        ui.page.set_viewport_size({"width": width, "height": 650})
        for index, tab in enumerate(["play", "solve", "check", "code"]):
            ui.page.locator(f"button[data-tab={tab}]").click()
            ui.page.evaluate("scrollTo(0, document.body.scrollHeight)")
            set_fragment(ui, f"#v1.{index}")
            expect(ui["error"]).to_contain_text("damaged")
            expect(ui["error"]).to_be_in_viewport(ratio=1)
            ui.page.go_back()
            expect(ui["error"]).to_be_hidden()
