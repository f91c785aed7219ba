"""Switching between English and Korean preserves the page's state."""

import re

import pytest
from playwright.sync_api import expect

import puzzlepad
from tests.support.code_panel import CodePanel
from tests.support.links import encode_fragment
from tests.support.programs import make_correct_solution

CHEATING_INPUT = "2\n1 A 2 1A no\n2 Q 1\n"


def switch_language(ui, lang="ko"):
    ui.page.locator("#language").click()
    expect(ui.page.locator("html")).to_have_attribute("lang", lang)
    expect(ui["solve"]).to_be_enabled()


@pytest.mark.core
def test_switch_preserves_a_check_and_its_step(ui):
    text = "3\n1 A 2 1A no\n2 Q 1\n2 A 1 2A no\n"
    ui.open_puzzle("quartets").solve_input(text)
    ui.check_output("yes")
    ui["step"].fill("1")
    switch_language(ui)
    reason = puzzlepad.check("quartets", text, "yes").reason
    expect(ui["verdict"]).to_contain_text(reason.render("ko"))
    expect(ui["input"]).to_have_value(text)
    expect(ui["answer"]).to_have_value("yes")
    ui.wait_for_explanation()
    expect(ui["step"]).to_have_value("1")
    expect(ui.page.locator(".caption")).to_contain_text(re.compile("[가-힣]"))
    assert ui.page.evaluate("location.href") == f"{ui.site}ko/quartets/"


def test_switch_preserves_a_run_and_stops_a_stress_test(ui):
    panel = CodePanel(ui).open_page(text=CHEATING_INPUT)
    ui.check_output("no 2")
    ui["code-tab"].click()
    panel.set_seconds(time_limit=7, hunt_seconds=3)
    assert panel.run_source("print('yes')") == "wrong"
    switch_language(ui)
    reason = puzzlepad.check("quartets", CHEATING_INPUT, "yes").reason.render("ko")
    expect(ui["verdict"]).to_contain_text(reason)
    expect(ui.page.locator(".headline h2")).to_have_text(reason)
    expect(ui["answer"]).to_have_value("no 2")
    expect(ui.page.locator("[name=time_limit]")).to_have_value("7")
    expect(ui.page.locator("[name=hunt_seconds]")).to_have_value("3")

    panel.enter_source(make_correct_solution())
    panel.set_seconds(hunt_seconds=60)
    ui["hunt"].click()
    expect(ui.page.locator(".progress")).to_contain_text(re.compile(r"[1-9]\d*개"))
    switch_language(ui, "en")
    expect(ui["verdict"]).to_have_attribute("data-status", "stopped")
    expect(ui["verdict"]).to_contain_text(re.compile(r"[1-9]\d* inputs"))


def test_switch_preserves_a_link_while_python_loads(ui, host):
    link = encode_fragment(input=CHEATING_INPUT, output="yes", step=1, options={"faceUp": True})
    with host.block_requests(r"\.wasm$"):
        ui.open_puzzle("quartets", fragment=link)
        expect(ui["input"]).to_have_value(CHEATING_INPUT)
        switch_language(ui)
    expect(ui.page.locator(".headline .badge")).to_have_text("내 출력")
    expect(ui["step"]).to_have_value("1")
    expect(ui.page.locator(".q-switches input").first).to_be_checked()


def test_switch_preserves_an_output_too_large_to_store(ui):
    ui.open_puzzle("save-the-world").solve_input("1\n1 0\n")
    ui["answer-tab"].click()
    ui.drop_file("answer", "A" + " " * 6_000_000)
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")
    switch_language(ui)
    expect(ui["verdict"]).to_have_attribute("data-status", "accepted")


def test_back_after_a_switch_restores_the_previous_page_and_language(ui):
    ui.open_puzzle("quartets").paste_text("input", "1\n1 Q 3\n")
    ui.open_puzzle("quartets", fragment=encode_fragment(input=CHEATING_INPUT))
    expect(ui["input"]).to_have_value(CHEATING_INPUT)
    switch_language(ui)
    ui.page.go_back()
    expect(ui.page.locator("html")).to_have_attribute("lang", "en")
    expect(ui["input"]).to_have_value("1\n1 Q 3\n")
