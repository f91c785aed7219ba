"""From a pasted statement to a verdict. tests/unit/site/ covers the permutations of the state."""

import re

from playwright.sync_api import expect

from tests.browser.stress.test_page import choose_menu_item, open_stress_page, press_and_expect
from tests.support.accessibility import find_axe_violations
from tests.support.links import decode_link, encode_fragment
from tests.support.statements import PASTE_CLIPBOARD, REFERENCE, SOLUTION, STATEMENT_HTML


def open_file_tab(ui, path):
    ui.page.locator(f".file-tabs [data-file='{path}']").click()


def test_pasted_statement_gives_a_counterexample_that_differs_until_confirmed(new_user):
    ui = open_stress_page(new_user(viewport={"width": 1366, "height": 768}))
    page = ui.page
    choose_menu_item(ui, "problems", "new-problem")
    ui["file-code"].evaluate(PASTE_CLIPBOARD, {"text/html": STATEMENT_HTML, "text/plain": "105"})
    expect(ui["inferred-spec"]).to_contain_text("n <= 10^5")
    expect(ui["file-code"]).to_contain_text("# Tallest Tower")
    expect(ui["test"]).to_have_count(1)
    expect(page.locator("[name=time_limit]")).to_have_value("2")
    assert page.title() != "run"

    ui["code"].fill(SOLUTION)
    open_file_tab(ui, "brute.py")
    ui["file-code"].fill(REFERENCE)
    press_and_expect(ui, "hunt", "differs")
    expect(ui["verdict"]).to_contain_text("the architect likes the skyline")
    expect(ui["input"]).to_have_value("1\n-1\n")
    expect(ui["test"].last).to_have_attribute("data-verdict", "DIFFERS")
    expect(page.locator("#keep-test, [data-testid=keep-test]")).to_have_count(0)
    assert find_axe_violations(page) == []
    page.reload()
    press_and_expect(ui, "run", "differs")
    press_and_expect(ui, "run-all", "differs")

    ui["exclude-input"].click()
    expect(ui["input"]).to_have_value(re.compile(r"^(?!1\n-1\n)\d\n-"))
    expect(ui["test"]).to_have_count(2)
    counterexample = ui["input"].input_value()
    ui["confirm-spec"].click()
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
    expect(ui["input"]).to_have_value(counterexample)
    files = decode_link(ui.create_link())[1]["files"]
    assert 'exclude "1\\n-1"' in files["input.spec"]
    assert "architect" in files["statement.md"]


def test_spec_editor_marks_lines_and_runs_assertions_only_in_a_job(ui):
    spec = "N\nA_1 ... A_N\n1 <= N <= 5\n-9 <= A_i <= 9  # guess: small\nassert min(A) >= 0\n"
    files = {"sol.py": SOLUTION, "brute.py": REFERENCE, "input.spec": spec, "1.in": "2\n7 8\n"}
    open_stress_page(ui, "stress/" + encode_fragment(puzzle="stress", files=files, input=""))
    page = ui.page
    expect(ui["spec-input"]).to_have_count(3)
    expect(page.locator("#spec-preview")).to_contain_text("may break the assert lines")
    expect(ui["file-code"].locator(".cm-lintRange-warning").first).to_contain_text("-")
    assert find_axe_violations(page) == []

    ui["file-code"].fill(spec.replace("<= 9", "<= 7"))
    expect(page.locator("#spec-errors")).to_contain_text(re.compile(r"Line 4.*1\.in.*A_2 = 8"))
    expect(page.locator("#files-card .cm-lint-marker-error")).to_have_count(1)
    ui["file-code"].fill(spec.replace("min(A) >= 0", "A[-1] == -7 or min(A) > 0"))
    expect(page.locator("#spec-errors")).to_be_empty()
    press_and_expect(ui, "hunt", "differs")
    assert ui["input"].input_value().split()[-1] == "-7"
