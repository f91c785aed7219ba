"""Drafts and sessions in a real browser's storage. tests/unit/site/ covers the permutations."""

import json

import pytest
from playwright.sync_api import expect

from sitegen.toolchain import ROOT
from tests.support.accessibility import find_axe_violations
from tests.support.code_panel import CodePanel
from tests.support.drafts import (
    list_draft_labels,
    open_second_tab,
    select_draft,
    wait_for_stored_draft,
)
from tests.support.host import PREFIX
from tests.support.links import encode_fragment

FIRST_INPUT = "1\n1 Q 3\n"
SECOND_INPUT = "2\n1 A 2 1A no\n2 Q 1\n"
STORAGE_FAULT_SCRIPTS = {
    "denied": """for (const name of ["localStorage", "sessionStorage", "caches", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new DOMException("denied") } });
        if (self === top) navigator.serviceWorker.register = () => Promise.reject(new Error())""",
    "full": """Storage.prototype.setItem = () => { throw new DOMException("full") }""",
}

FILL_STORAGE = """() => {
  for (let size = 2 ** 22, index = 0; size >= 1; )
    try { localStorage.setItem(`other ${index++}`, "x".repeat(size)) } catch { size /= 2 }
}"""
LOAD_STORAGE = """(dump) => {
  for (const [storage, items] of Object.entries(dump))
    for (const [key, value] of Object.entries(items)) window[storage].setItem(key, value);
}"""


@pytest.mark.core
def test_typed_texts_and_edits_of_a_link_survive_reload(ui):
    ui.open_puzzle("quartets").paste_text("input", FIRST_INPUT)
    ui["answer-tab"].click()
    ui["answer"].fill("no 1")
    ui.page.reload()
    expect(ui["input"]).to_have_value(FIRST_INPUT)
    expect(ui["answer"]).to_have_value("no 1")
    ui.expect_output("yes\n")

    ui.open_puzzle(
        "quartets", fragment=encode_fragment(input=SECOND_INPUT, code="sent = 1", output="yes")
    )
    expect(ui["code"]).to_have_text("sent = 1")
    ui["code"].press("Control+End")
    ui["code"].press_sequentially("7")
    ui.page.reload()
    expect(ui["code"]).to_have_text("sent = 17")
    expect(ui["answer"]).to_have_value("yes")
    select_draft(ui, "code", "from a link")
    expect(ui["code"]).to_have_text("sent = 1")
    select_draft(ui, "input", "1 / 1 Q 3")
    expect(ui["input"]).to_have_value(FIRST_INPUT)


def test_replaced_and_deleted_texts_remain_in_the_draft_menus(ui):
    panel = CodePanel(ui).open_page(text=None)
    ui["input"].fill(SECOND_INPUT)
    for _ in SECOND_INPUT:
        ui["input"].press("Backspace")
    [label] = list_draft_labels(ui, "input")
    assert "2 Q 1" in label

    large_input = "1 A 2 1A no" + " " * 420_000
    for text in (large_input, FIRST_INPUT):
        ui["input"].fill(text)
    ui.page.locator("#examples").select_option("1")
    ui["input"].press_sequentially("  ")
    ui["input"].fill("")
    for last_line in ("print('yes')", "print('no')"):
        panel.enter_source(
            f"import sys\nimport itertools\nfrom collections import deque\n{last_line}"
        )
    ui.drop_file("code", "dropped = 2\r\n")
    expect(ui["code"]).to_have_text("dropped = 2")
    ui.drop_file("code", "\0ELF")
    expect(ui.page.locator("#code-panel")).to_contain_text("not a source file")
    expect(ui["code"]).to_have_text("dropped = 2")

    ui.page.reload()
    expect(ui["solve"]).to_be_enabled()
    expect(ui["input"]).to_have_value("")
    texts = {"1 / 1 Q 3": FIRST_INPUT, "· 1 line": large_input, "2 Q 1 · 3 lines": SECOND_INPUT}
    for excerpt, text in texts.items():
        select_draft(ui, "input", excerpt)
        expect(ui["input"]).to_have_value(text)
    for last_line in ("print('yes')", "print('no')"):
        select_draft(ui, "code", f"{last_line} · 4 lines")
        expect(ui["code"]).to_contain_text(last_line)


def test_two_tabs_share_drafts_without_overwriting_each_other(ui):
    CodePanel(ui).open_page(text=None).enter_source("first = 1")
    ui["input"].fill("")
    ui["input"].press_sequentially(FIRST_INPUT)
    wait_for_stored_draft(ui, FIRST_INPUT)
    other = open_second_tab(ui)
    CodePanel(other).open_page(text=None)
    expect(other["input"]).to_have_value(FIRST_INPUT)
    for test_id in ("input", "code"):
        other[test_id].press("Control+End")
        other[test_id].press_sequentially("77")
    wait_for_stored_draft(other, "first = 177")

    ui.page.reload()
    expect(ui["input"]).to_have_value(FIRST_INPUT)
    ui.page.locator("#examples").select_option("1")
    ui.page.locator("#code-drafts").select_option(label="Starter program")
    ui.page.close()
    assert [len(list_draft_labels(other, box)) for box in ("input", "code")] == [2, 2]
    select_draft(other, "input", "2 lines")
    expect(other["input"]).to_have_value(FIRST_INPUT)
    select_draft(other, "code", "first = 1 ·")
    expect(other["code"]).to_have_text("first = 1")


def test_released_session_and_version_1_drafts_are_displayed(ui):
    fixture = (ROOT / "tests/fixtures/released-sessions.json").read_text(encoding="utf-8")
    dump = json.loads(fixture.replace(":/pad/", f":{PREFIX}"))["run"]
    version_1_drafts = json.dumps([{"text": "print('예')", "savedAt": 1}])
    dump["localStorage"][f"puzzlepad:1:{PREFIX}quartets:code"] = version_1_drafts
    ui.page.goto(f"{ui.site}licences.txt")
    ui.page.evaluate(LOAD_STORAGE, dump)
    ui.open_puzzle("quartets")
    expect(ui["input"]).to_have_value(FIRST_INPUT)
    expect(ui["answer"]).to_have_value("no 1")
    expect(ui["verdict"]).to_contain_text("Output limit exceeded")
    select_draft(ui, "code", "예")
    expect(ui["code"]).to_have_text("print('예')")


def test_reload_restores_the_tab_the_step_the_verdict_and_shared_code(ui):
    ui.open_puzzle("quartets", fragment=encode_fragment(input=FIRST_INPUT, code="print('yes')"))
    expect(ui["code"]).to_have_text("print('yes')")
    assert CodePanel(ui).hunt_source() == "wrong"
    ui.wait_for_explanation()
    ui["step"].fill("1")
    ui.page.reload()
    expect(ui["code-tab"]).to_have_attribute("aria-pressed", "true")
    expect(ui["verdict"]).to_have_attribute("data-status", "wrong")
    expect(ui["step"]).to_have_value("1")
    expect(ui["code"]).to_have_text("print('yes')")
    expect(ui.page.locator("#code-panel .notice")).to_be_visible()


def test_full_storage_is_reported_until_a_draft_is_deleted(ui):
    ui.open_puzzle("quartets")["input"].fill(FIRST_INPUT + " " * 1000)
    wait_for_stored_draft(ui, FIRST_INPUT + " " * 1000)
    ui.page.evaluate(FILL_STORAGE)
    warning = ui.page.locator("#not-stored")
    expect(warning).to_be_hidden()
    ui["input"].fill(SECOND_INPUT)
    expect(warning).to_be_visible()
    ui.page.reload()
    expect(ui["input"]).to_have_value(SECOND_INPUT)
    warning.get_by_role("button").click()
    assert find_axe_violations(ui.page) == []
    ui.page.locator(".draft", has_text="1 Q 3").get_by_role("button", name="Delete").click()
    expect(warning).to_be_hidden()
    assert ui.page.evaluate("Object.values(localStorage).some((json) => json.includes('2 Q 1'))")


@pytest.mark.parametrize("fault", STORAGE_FAULT_SCRIPTS)
@pytest.mark.offline
def test_page_works_without_storage(ui, fault):
    ui.page.add_init_script(STORAGE_FAULT_SCRIPTS[fault])
    CodePanel(ui).open_page(text=None).enter_source("mine = 1")
    ui.solve_input(SECOND_INPUT)
    ui.expect_output("no\n2\n")
    expect(ui.page.locator("#not-stored")).to_be_visible()
    ui.page.locator("#examples").select_option("1")
    ui.page.locator("#language").click()
    expect(ui.page.locator("html")).to_have_attribute("lang", "ko")
    expect(ui["code"]).to_have_text("mine = 1")
    expect(ui.page.locator("#code-panel .notice")).to_have_count(0)
    select_draft(ui, "input", "2 Q 1")
    expect(ui["input"]).to_have_value(SECOND_INPUT)
    ui.wait_until("async () => history.state.own.page.input.origin === 'draft'")
    ui.page.reload()
    expect(ui["input"]).to_have_value(SECOND_INPUT)
