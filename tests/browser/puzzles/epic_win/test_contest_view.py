"""Browser tests of selecting the contest's rule and of its replay."""

import pytest
from playwright.sync_api import expect

import puzzlepad
from tests.support.accessibility import find_axe_violations
from tests.support.code_panel import CodePanel
from tests.support.links import decode_link, encode_fragment
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    HALF_WON_INPUT,
    NAME,
    load_contest_solver,
    read_contest_source,
)


def locate_rule_menu(ui):
    return ui.page.locator(".rule select:visible")


def expect_verdict(ui, rule, status):
    expect(locate_rule_menu(ui)).to_have_value(rule)
    expect(ui["verdict"]).to_have_attribute("data-status", status)


def test_offered_contest_rule_accepts_output_and_persists_in_link(ui, new_user):
    ui.open_puzzle(NAME).solve_input(HALF_WON_INPUT)
    ui.check_output(load_contest_solver("right_copies")(HALF_WON_INPUT))
    expect_verdict(ui, "exact", "wrong")
    expect(ui["verdict"]).to_contain_text("an epic win on this input")
    ui["verdict"].get_by_role("button", name="Any 99% win").click()
    expect_verdict(ui, "contest", "accepted")
    expect(ui.page.locator(".cycle")).to_contain_text("A cycle from round")

    assert decode_link(ui.create_link())[1]["rule"] == "contest"
    ui.page.get_by_label("Include my output").check()
    recipient = new_user()
    recipient.page.goto(ui.create_link())
    expect_verdict(recipient, "contest", "accepted")
    recipient.page.reload()
    expect_verdict(recipient, "contest", "accepted")
    locate_rule_menu(recipient).select_option("exact")
    expect_verdict(recipient, "exact", "wrong")
    expect(
        recipient.page.get_by_role("button", name="First difference", exact=True)
    ).to_be_visible()


def test_failing_start_replays_its_cycle(new_user):
    output = load_contest_solver("wrong_first_move_unset")(HALF_WON_INPUT)
    link = encode_fragment(puzzle=NAME, input=HALF_WON_INPUT, output=output, rule="contest")
    ui = new_user(viewport={"width": 360, "height": 740}).open_puzzle(NAME, fragment=link)
    expect_verdict(ui, "contest", "wrong")
    expect(ui.page.locator(".cycle")).to_contain_text("Stuck in a cycle from round 1")
    cycle_rounds, _ = oracle.play_until_repeat(HALF_WON_INPUT, output, 1)
    results = ["won" if oracle.BEATS[m] == x else "lost" for _, _, m, x in cycle_rounds]
    expect(ui.page.locator(".cycle path")).to_have_class(results)
    expect(ui["step"]).to_have_value(str(results.index("lost") + 1))
    highlighted = ui["figure"].locator(".state.lit text:not(.letter)")
    expect(highlighted).to_have_text([str(q) for q in sorted({q for q, *_ in cycle_rounds})])
    for number, (_, our_state, m, x) in enumerate(cycle_rounds, 1):
        ui["step"].fill(str(number))
        expect(ui.page.locator(".round-moves b")).to_have_text([x, m])
        expect(ui.page.locator(".state-card.current")).to_contain_text(f"State {our_state}")
    ui.page.get_by_role("button", name="Go to the cycle").click()
    expect(ui["step"]).to_have_value("1")
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360
    assert find_axe_violations(ui.page) == []


@pytest.mark.optimised
def test_stress_test_uses_selected_rule(ui):
    panel = CodePanel(ui).open_page(NAME, text=None)
    locate_rule_menu(ui).select_option("contest")
    assert panel.hunt_source(read_contest_source("wrong_last_start_skipped")) == "wrong", (
        panel.debug_text
    )
    failing_input = ui["input"].input_value()
    assert failing_input.count("\n") <= 4
    verdict = puzzlepad.check(NAME, failing_input, panel.get_stream_text("stdout"), rule="contest")
    assert not verdict.accepted
    assert verdict.reason.render() in panel.verdict_text
    expect(ui.page.locator(".cycle")).to_contain_text("Stuck in a cycle")

    panel.set_seconds(hunt_seconds=1)
    assert panel.hunt_source(read_contest_source("right_copies")) == "accepted", panel.debug_text
