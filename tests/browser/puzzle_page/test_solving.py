"""Solving an input, and displaying its answer and figure."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.core.messages import Message

HONEST = "1\n1 A 2 1A no\n"
CHEATED = "2\n1 A 2 1A no\n2 Q 1\n"
RUNTIME_PATTERN = r"\.wasm$"


def get_last_step_html(ui):
    """Return the figure's HTML at the last step. All Quartets inputs share step 0."""
    ui.wait_for_explanation()
    expect(ui["figure"].locator("svg")).to_be_visible()
    ui["step"].fill(ui["step"].get_attribute("max"))
    ui.page.evaluate("() => new Promise(requestAnimationFrame)")
    return ui["figure"].inner_html()


def assert_invalid_input_is_reported_and_preserved(ui, puzzle):
    lines = puzzlepad.generate(puzzle.name, size=4).splitlines()
    lines[2] = "<b>?</b> " + lines[2].partition(" ")[2]
    text = "\n".join(lines)
    ui.solve_input(text)
    expect(ui["error"]).to_contain_text(re.compile("Line 3: .*<b>"))
    expect(ui["input"]).to_have_value(text)
    expect(ui["input"]).to_have_js_property("selectionStart", text.index("<b>"))
    expect(ui.page.locator("#faulty-line")).to_be_visible()
    ui.expect_output("")
    expect(ui["figure"].locator("svg")).to_have_count(0)

    ui.solve_input(puzzlepad.generate(puzzle.name, size=4))
    expect(ui["error"]).to_be_hidden()
    expect(ui["figure"].locator("svg")).to_be_visible()


def assert_examples_are_solved(ui, puzzle):
    for name in reversed(puzzle.examples):
        ui.page.locator("#examples").select_option(
            label=str(Message(f"{puzzle.name}.example.{name}"))
        )
        expect(ui["input"]).to_have_value(puzzle.read_example(name))
        ui.expect_output(puzzlepad.solve(puzzle.name, puzzle.read_example(name)))
        ui.wait_for_explanation()
        expect(ui["figure"].locator("svg")).to_be_visible()


def assert_oversized_random_input_has_note(ui, puzzle):
    ui.page.get_by_label("(contest:").fill(str(puzzle.contest_size + 1))
    ui.page.get_by_role("button", name="Generate").click()
    expect(ui["input"]).to_have_value(re.compile(rf"^{puzzle.contest_size + 1}\n"))
    text = ui["input"].input_value()
    ui.expect_output(puzzlepad.solve(puzzle.name, text))
    expect(ui.page.locator("#notes")).to_contain_text(str(puzzlepad.notes(puzzle.name, text)[0]))


def assert_result_is_stale_while_input_differs(ui):
    stale = ui.page.get_by_text("Stale: input changed")
    expect(stale).to_have_count(0)
    ui["input"].fill(CHEATED)
    expect(stale).to_have_count(2)
    ui["input"].fill(HONEST)
    expect(stale).to_have_count(0)


def assert_input_file_is_opened_and_dropped(ui):
    file_text = "\ufeff예제 입력 1 복사\r\n" + CHEATED.replace("\n", "\r\n")
    with ui.page.expect_file_chooser() as chooser_info:
        ui.page.locator("#open-input").click()
    chooser_info.value.set_files(
        {"name": "a.in", "mimeType": "text/plain", "buffer": file_text.encode()}
    )
    ui.expect_output("no\n2\n")
    ui.drop_file("input", HONEST)
    ui.expect_output("yes\n")


def assert_sheets_show_statement_and_solver_source(ui, puzzle):
    ui.page.get_by_role("button", name="Problem").click()
    expect(ui.page.locator("#statement h3").first).to_be_visible()
    ui.page.keyboard.press("Escape")
    ui.page.get_by_role("button", name="How it is solved").click()
    expect(ui.page.locator(".source .k").first).to_be_visible()
    source = Path(puzzle.solve.__code__.co_filename).read_text("utf-8")
    assert ui.page.locator(".source").text_content() == source


def test_page_renders_before_python_loads_and_solves_built_in_inputs(ui, host, puzzle):
    with host.block_requests(RUNTIME_PATTERN):
        ui.page.goto(host.url)
        ui.page.get_by_role("link", name=str(puzzle.title)).click()
        example = puzzle.read_example(puzzle.examples[0])
        expect(ui["input"]).to_have_value(example)
        ui.expect_output(puzzlepad.solve(puzzle.name, example))
        expect(ui["figure"].locator("svg g *").first).to_be_attached()
        expect(ui.page.get_by_role("progressbar")).to_be_visible()
    ui.wait_for_python()
    expect(ui.page.get_by_role("progressbar")).to_be_hidden()

    assert_examples_are_solved(ui, puzzle)
    assert_oversized_random_input_has_note(ui, puzzle)
    assert_sheets_show_statement_and_solver_source(ui, puzzle)


@pytest.mark.core
def test_full_size_input_is_solved_and_shared_and_invalid_input_is_reported(new_user, puzzle):
    text = puzzlepad.generate(puzzle.name, size=puzzle.contest_size, seed=5)
    answer = puzzlepad.solve(puzzle.name, text)
    ui = new_user().open_puzzle(puzzle.name)
    example_html = get_last_step_html(ui)
    ui.solve_input(text)
    ui.expect_output(answer)
    expect(ui["figure"].locator("svg")).to_be_visible()
    assert get_last_step_html(ui) != example_html

    recipient = new_user()
    recipient.page.goto(ui.create_link())
    expect(recipient["input"]).to_have_value(text)
    recipient.expect_output(answer)

    assert_invalid_input_is_reported_and_preserved(recipient, puzzle)


def test_input_panel_handles_edits_files_and_size_limit(ui):
    ui.open_puzzle("quartets").solve_input(HONEST)
    assert_result_is_stale_while_input_differs(ui)
    assert_input_file_is_opened_and_dropped(ui)

    ui.page.get_by_label("(contest:").fill("10001")
    ui.page.get_by_role("button", name="Generate").click()
    expect(ui["error"]).to_contain_text("10,000")
    expect(ui["input"]).to_have_value(HONEST)


def test_only_latest_solve_queued_during_loading_is_displayed(ui, host):
    with host.block_requests(RUNTIME_PATTERN):
        ui.open_puzzle("quartets")
        ui.page.evaluate(
            """() => { window.outputs = []; const output = document.querySelector("#output");
            new MutationObserver(() => outputs.push(output.textContent))
                .observe(output, { childList: true }) }"""
        )
        ui["input"].fill(HONEST)
        ui["solve"].click()
        ui["input"].fill(CHEATED)
        ui["input"].press("Control+Enter")
    ui.expect_output("no\n2\n")
    ui.wait_for_explanation()
    assert ui.page.evaluate("outputs") == ["no\n2\n"]


def test_text_typed_before_scripts_load_is_preserved(ui, host):
    with host.block_requests(r"quartets-page-.*\.js$"):
        ui.page.goto(f"{host.url}quartets/", wait_until="commit")
        ui["input"].fill(CHEATED)
    ui.expect_output("no\n2\n")
    expect(ui["input"]).to_have_value(CHEATED)


def test_truncated_output_is_copied_and_downloaded_in_full(new_user):
    ui = new_user(permissions=["clipboard-read", "clipboard-write"]).open_puzzle("save-the-world")
    text = puzzlepad.generate("save-the-world", size=2000)
    answer = puzzlepad.solve("save-the-world", text)
    ui.solve_input(text)
    expect(ui.page.locator("#notes")).to_contain_text("over 1 MB")
    ui.page.locator("#copy-output").click()
    expect(ui.page.locator("#output-status")).to_have_text("Copied")
    assert ui.page.evaluate("navigator.clipboard.readText()") == answer
    with ui.page.expect_download() as download_info:
        ui.page.locator("#download-output").click()
    assert Path(download_info.value.path()).read_text() == answer


def test_figure_edits_queued_during_loading_are_all_applied(ui, host):
    with host.block_requests(RUNTIME_PATTERN):
        ui.open_puzzle("save-the-world")
        hero_count = int(ui["input"].input_value().split()[0])
        ui.page.get_by_role("button", name="Edit heroes").click()
        for x in (100, 160):
            ui["figure"].click(position={"x": x, "y": 60})
    expect(ui["input"]).to_have_value(re.compile(rf"^{hero_count + 2}\n"))
