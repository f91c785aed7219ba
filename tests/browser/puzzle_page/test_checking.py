"""The "Check my output" tab. Each puzzle's replays are tested with its view."""

import pytest
from playwright.sync_api import expect

import puzzlepad

ONE_HERO = "1\n1 0\n"


@pytest.fixture
def upload_output(ui, tmp_path_factory):
    """Uploads bytes through a temporary file, since Playwright is slow to pass large buffers."""

    def upload_bytes(content):
        file = tmp_path_factory.mktemp("upload") / "mine.out"
        file.write_bytes(content)
        ui["answer-tab"].click()
        ui.page.locator("#answer-file").set_input_files(file)

    return upload_bytes


@pytest.mark.core
def test_verdict_matches_checker_and_is_cleared_by_edits(ui, puzzle):
    text = puzzlepad.generate(puzzle.name, size=6, seed=2)
    ui.open_puzzle(puzzle.name).paste_text("input", text)
    assert ui.check_output(puzzlepad.solve(puzzle.name, text)) == "accepted"
    ui["answer"].fill("<img src=x>")
    expect(ui["verdict"]).to_have_count(0)
    assert ui.check_output("<img src=x>") == "wrong"
    expect(ui["verdict"]).to_contain_text(
        str(puzzlepad.check(puzzle.name, text, "<img src=x>").reason)
    )
    expect(ui.page.locator("main img")).to_have_count(0)
    ui["input"].fill("1")
    expect(ui["verdict"]).to_have_count(0)


def test_replay_dropped_output_and_invalid_input(ui):
    ui.open_puzzle("save-the-world").solve_input(ONE_HERO)
    assert ui.check_output("WAX") == "accepted"
    expect(ui["step"]).to_have_attribute("max", "3")
    ui.page.get_by_role("button", name="Show ours").click()
    expect(ui["step"]).to_have_attribute("max", "1")

    ui["answer"].fill("")
    expect(ui["verdict"]).to_have_count(0)
    ui.drop_file("answer", "WAX\r\n")
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")
    expect(ui["answer"]).to_have_value("WAX\n")
    expect(ui["input"]).to_have_value(ONE_HERO)

    ui.paste_text("input", "1\n0 0\n")
    assert ui.check_output("A") == "error"
    expect(ui["error"]).to_contain_text("Line 2")


def test_large_file_is_not_displayed_and_its_queued_check_can_be_stopped(ui, host, upload_output):
    long_route = b"W" * 3_000_000 + b"A" + b"X" * 3_000_000
    with host.block_requests(r"\.wasm$"):
        ui.open_puzzle("save-the-world").paste_text("input", ONE_HERO)
        upload_output(long_route)
        expect(ui["verdict"]).to_have_count(0)
        ui.page.get_by_role("button", name="Stop").click()
        expect(ui["verdict"]).to_have_attribute("data-status", "stopped")
    ui["check"].click()
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")
    expect(ui["answer"]).to_have_value("")
    expect(ui.page.locator("#answer-large")).to_contain_text("mine.out")
    ui.wait_for_explanation()
    expect(ui["figure"].locator("svg")).to_have_count(0)
    expect(ui["figure"]).not_to_be_empty()


def test_stop_aborts_running_check_and_next_check_succeeds(ui, upload_output):
    ui.open_puzzle("save-the-world").solve_input(ONE_HERO)
    # Blocks the backend worker inside the check, regardless of the machine's speed.
    ui.page.workers[0].evaluate("() => { JSON.stringify = () => { for (;;); } }")
    upload_output(b"A" + b" " * 300_000)
    ui.page.get_by_role("button", name="Stop").click()
    expect(ui["verdict"]).to_have_attribute("data-status", "stopped")
    ui["check"].click()
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")


def test_file_size_limit_and_encoding_are_reported(ui, upload_output):
    ui.open_puzzle("save-the-world").solve_input(ONE_HERO)
    upload_output(b"W" * (17 * 2**20))
    expect(ui["verdict"]).to_have_attribute("data-status", "unsupported")
    expect(ui["verdict"]).to_contain_text("16 MB")

    for encoding, expected_text in [("utf-8-sig", "byte-order mark"), ("utf-16", "UTF-16")]:
        upload_output("A\n".encode(encoding))
        expect(ui["verdict"]).to_contain_text(expected_text)
        expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
