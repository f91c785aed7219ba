"""The test list on both kinds of page. tests/unit/site/test-results.test.ts covers its state."""

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.registry import find_puzzle
from tests.browser.stress.test_page import open_stress_page, press_and_expect, upload_files
from tests.support.accessibility import find_axe_violations
from tests.support.browser import PageDriver
from tests.support.code_panel import ENDLESS_LOOP, HONEST_LOG, CodePanel
from tests.support.programs import make_correct_solution

QUARTETS = find_puzzle("quartets")
EXAMPLES = [QUARTETS.read_example(name) for name in QUARTETS.examples]
PASTE_LONG_TEXT = """(textarea) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", "7\\n".repeat(500_000));
  textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def list_verdicts(ui):
    return ui["test"].evaluate_all("(rows) => rows.map((row) => row.dataset.verdict ?? null)")


def find_field(row, name):
    return row.locator(f"[data-field={name}] pre")


def add_test(ui, text):
    ui["add-test"].click()
    ui.page.locator("textarea:focus").fill(text)


def test_run_all_judges_every_test_and_results_go_stale(panel):
    ui, page = panel.ui, panel.page
    summary, stale_rows = ui["test-summary"], page.locator("[data-testid=test][data-stale=true]")
    add_test(ui, "1\n1 A 9 3C no\n")
    bugs = (
        f"if text == {EXAMPLES[1]!r}: print('no'); exit()\n"
        f"if text == {EXAMPLES[2]!r}: raise KeyError('<b>')"
    )
    panel.enter_source(make_correct_solution(before=bugs))
    page.keyboard.press("Control+Alt+Enter")
    expect(ui["verdict"]).to_contain_text("An honest table: Wrong answer")
    expect(page.locator(".progress")).to_have_count(0)
    verdicts = ["AC", "WA", "RE", *["AC"] * 6, "ERROR"]
    assert list_verdicts(ui) == verdicts
    expect(summary).to_have_text("7 of 10 passed · 1 WA · 1 RE · 1 not judged")
    passed, wrong, crashed, invalid = (ui["test"].nth(index) for index in (0, 1, 2, 9))
    expect(find_field(passed, "input")).to_have_count(0)
    expect(passed).to_contain_text(" MB")
    assert find_field(wrong, "input").text_content() == EXAMPLES[1]
    expect(wrong.locator("mark")).to_have_text(["yes", "no"])
    expect(find_field(crashed, "stderr")).to_contain_text("KeyError: '<b>'")
    expect(invalid).to_contain_text("Line 2")
    assert find_axe_violations(page) == []

    wrong.get_by_test_id("load-test").click()
    expect(ui["input"]).to_have_value(EXAMPLES[1])
    expect(page.locator(".headline .badge")).to_have_text("Your output")
    assert panel.get_stream_text("stdout") == "no\n"

    invalid.locator("textarea").fill(HONEST_LOG)
    assert list_verdicts(ui) == [*verdicts[:-1], None]
    panel.set_seconds(time_limit=4)
    expect(stale_rows).to_have_count(9)
    expect(summary).to_have_text("Outdated results")
    panel.set_seconds(time_limit=5)
    expect(stale_rows).to_have_count(0)

    page.locator("#language").click()
    expect(summary).to_have_text("10개 중 7개 통과 · WA 1개 · RE 1개 · 미실행 1개")
    expect(wrong).to_contain_text(
        puzzlepad.check("quartets", EXAMPLES[1], "no").reason.render("ko")
    )

    assert panel.click_and_get_status("run-all", "x = 1\nprint(x") == "error"
    assert panel.error_line == 2
    expect(stale_rows).to_have_count(9)
    expect(ui["test-list"]).not_to_contain_text("SyntaxError")

    # The rows fill while a later test is still running, and an edit meanwhile makes them stale.
    panel.set_seconds(time_limit=60)
    slow_bug = f"import time; time.sleep(0.2)\nif text == {EXAMPLES[2]!r}:\n    {ENDLESS_LOOP}"
    panel.enter_source(make_correct_solution(before=slow_bug))
    ui["run-all"].click()
    expect(summary).to_have_text("10개 중 2개 통과")
    ui["code"].press("#")
    expect(stale_rows).to_have_count(9)
    ui["code"].press("Backspace")
    assert panel.click_and_get_status("stop") == "stopped"
    expect(summary).to_have_text("10개 중 2개 통과 · 미실행 8개")


@pytest.mark.optimised
def test_own_tests_and_counterexamples_are_shared_between_tabs(ui):
    panel = CodePanel(ui).open_page("epic-win", text=None)
    other_ui = PageDriver(ui.page.context.new_page(), ui.site)
    CodePanel(other_ui).open_page("epic-win", text=None)
    first_input, second_input = "1\nR 1 1 1\n", "1\nP 1 1 1\n"
    add_test(ui, first_input)
    expect(other_ui["remove-test"]).to_have_count(1)
    add_test(other_ui, second_input)
    expect(ui["remove-test"]).to_have_count(2)

    ui["remove-test"].first.click()
    expect(other_ui["remove-test"]).to_have_count(1)
    ui.page.keyboard.press("Enter")  # Undo has the focus.
    expect(other_ui["remove-test"]).to_have_count(2)
    other_ui.page.close()

    assert panel.hunt_source() == "wrong"
    assert panel.click_and_get_status("run-all") == "wrong"
    counterexample = ui["test"].last
    expect(counterexample).to_contain_text("Counterexample 1")
    expect(counterexample).to_have_attribute("data-verdict", "WA")
    expect(counterexample).to_contain_text("One valid answer")
    expect(ui["test-list"].locator("mark")).to_have_count(0)
    expected_output = puzzlepad.solve("epic-win", ui["input"].input_value())
    assert find_field(counterexample, "expected").text_content() == expected_output

    ui.page.locator("#code-panel .rule select").select_option(index=1)
    expect(ui["test-summary"]).to_have_text("Outdated results")
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")


def test_stress_page_rows_follow_edits_helpers_and_the_memory_limit(ui):
    page = open_stress_page(ui).page
    source = "n = int(input())\nblock = bytearray(n << 20)\nprint('ok')\nprint(n)\n"
    samples = {"1.in": "1\n", "1.out": "ok\n2\n", "2.in": "80\n", "2.out": "ok\n80\n"}
    upload_files(ui, {"sol.py": source, **samples})
    expect(ui["code"]).to_contain_text("bytearray")
    page.locator("[name=memory_limit]").fill("32")
    add_test(ui, "3")
    press_and_expect(ui, "run-all", "wrong")
    expect(ui["test-summary"]).to_have_text("0 of 3 passed · 1 WA · 1 MLE · 1 not compared")
    expect(ui["verdict"]).to_contain_text("1.in: Wrong answerLine 2: expected 2, found 1")
    wrong, large, own = (ui["test"].nth(index) for index in range(3))
    expect(wrong.locator("mark")).to_have_text(["2", "1"])
    assert find_axe_violations(page) == []

    own.get_by_test_id("load-test").click()
    expect(ui["verdict"]).to_contain_text("Not compared")
    wrong.locator("[data-field=expected] textarea").fill("ok\n1\n")
    expect(wrong).to_have_attribute("data-stale", "true")
    expect(wrong.locator("mark")).to_have_count(0)
    expect(large).to_have_attribute("data-stale", "false")
    page.locator("[name=memory_limit]").fill("")
    expect(large).to_have_attribute("data-stale", "true")
    own.locator("[data-field=input] textarea").fill("")
    own.locator("[data-field=input] textarea").evaluate(PASTE_LONG_TEXT)
    expect(own).to_contain_text("shown in part")
    assert len(own.text_content()) < 3000
    press_and_expect(ui, "run-all", "unsupported")
    assert list_verdicts(ui) == ["AC", "AC", None]

    upload_files(ui, {"brute.py": "n = int(input())\nassert n != 7\nprint('ok', n)\n"})
    expect(ui["test-summary"]).to_have_text("Outdated results")
    press_and_expect(ui, "run-all", "error")
    assert list_verdicts(ui) == ["AC", "AC", "ERROR"]
    expect(own).to_contain_text("brute.py")
