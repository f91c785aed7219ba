"""Hunt on a puzzle page. tests/unit/rpc/test_hunt_job.py covers what needs no real interpreter."""

import re

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.registry import find_puzzle, list_puzzles
from tests.support.accessibility import find_axe_violations
from tests.support.code_panel import CodePanel
from tests.support.programs import make_correct_solution

# Unoptimised WebAssembly could be too slow to find a failure within the time budget.
pytestmark = pytest.mark.optimised

PASSED_COUNT = re.compile(r"[1-9]\d* inputs passed")


@pytest.mark.parametrize("puzzle", [puzzle.name for puzzle in list_puzzles()])
def test_starter_failure_is_found_shrunk_and_replayed(ui, puzzle):
    panel = CodePanel(ui).open_page(puzzle, text=None)
    assert panel.hunt_source() == "wrong"
    failing_input = ui["input"].input_value()
    assert failing_input.count("\n") <= 7
    assert not puzzlepad.notes(puzzle, failing_input)
    ui.expect_output(puzzlepad.solve(puzzle, failing_input))
    expected_reason = puzzlepad.check(puzzle, failing_input, panel.get_stream_text("stdout")).reason
    assert expected_reason.render() in panel.verdict_text
    ui.wait_for_explanation()
    expect(ui.page.locator("#explanation")).to_contain_text("Your output")
    assert find_axe_violations(ui.page) == []


@pytest.mark.core
def test_saved_failure_is_tried_first_after_an_edit_and_a_reload(panel):
    bug = "assert len(text.splitlines()) != 12"
    assert panel.hunt_source(make_correct_solution(before=bug)) == "error"
    assert panel.ui["input"].input_value().startswith("11\n")
    details = panel.page.locator("#search-details")
    assert "try 1," not in details.text_content()

    panel.open_page(text=None)
    assert panel.hunt_source(make_correct_solution(before=f"{bug}, 'edited'")) == "error"
    assert "Found on try" not in panel.verdict_text
    panel.page.locator("#search-details summary").click()
    assert "Found on try 1, with 11 rows" in panel.verdict_text


def test_global_state_between_runs_causes_no_false_failure(panel):
    resettable_changes = """
import builtins, decimal, math, os, sys
assert not hasattr(builtins, "leaked") and not os.path.exists("leaked") and "seen" not in globals()
assert math.pi > 3 and sys.getrecursionlimit() == 1000 and decimal.getcontext().prec == 28
builtins.leaked = seen = open("leaked", "w")
math.pi = decimal.getcontext().prec = 3
sys.setrecursionlimit(5000)
"""
    after = "builtins.print = builtins.len = None; sys.stdin.close(); sys.stdout.close(); exit()"
    panel.set_seconds(hunt_seconds=3)
    panel.enter_source(make_correct_solution(before=resettable_changes, after=after))
    panel.ui["hunt"].click()
    expect(panel.page.locator(".progress")).to_contain_text(PASSED_COUNT)
    assert panel.ui["verdict"].get_attribute("data-status") == "accepted", panel.debug_text
    assert "does not prove" in panel.verdict_text
    assert "Examples (" in panel.verdict_text
    assert "failed once" not in panel.verdict_text

    # The runner cannot reset an attribute of a library class.
    leak = "import json; assert not hasattr(json.JSONEncoder, 'seen'); json.JSONEncoder.seen = 1"
    assert panel.hunt_source(make_correct_solution(before=leak)) == "accepted", panel.debug_text
    assert "failed once, but passed when run again alone" in panel.verdict_text


def test_timeout_or_abort_within_a_batch_is_attributed_to_its_input(panel):
    panel.set_seconds(time_limit=1)
    puzzle = find_puzzle("quartets")
    # The examples are the first inputs. Each bug needs one exact input, so shrinking ends quickly.
    for bug, example, expected_status in [
        ("while True: pass", "nobody-has-it", "timeout"),
        ("import os; os.abort()", "own-card", "error"),
    ]:
        failing_input = puzzle.read_example(example)
        source = make_correct_solution(before=f"if text == {failing_input!r}:\n    {bug}")
        assert panel.hunt_source(source) == expected_status, panel.debug_text
        assert panel.ui["input"].input_value() == failing_input


def test_syntax_error_and_stop_leave_the_input_unchanged(panel):
    original_input = panel.ui["input"].input_value()
    assert panel.hunt_source("x = 1\nprint(x") == "error"
    assert "Line 2 of your program: SyntaxError" in panel.verdict_text

    panel.enter_source(make_correct_solution())
    panel.ui["hunt"].click()
    expect(panel.page.locator(".progress")).to_contain_text(PASSED_COUNT)
    assert panel.click_and_get_status("stop") == "stopped"
    assert "No failure found" in panel.verdict_text
    assert panel.ui["input"].input_value() == original_input


def test_failure_that_depends_on_the_hash_seed_is_found(panel):
    bug = "if hash('seed') % 2 == 0 and text.count('\\n') > 12: print('misordered')"
    panel.set_seconds(hunt_seconds=55)
    assert panel.hunt_source(make_correct_solution(after=bug)) == "wrong", panel.debug_text
    assert "misordered" in panel.get_stream_text("stdout")
