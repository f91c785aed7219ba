"""Browser tests of the figure and its replays."""

from itertools import islice
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.epic_win import PUZZLE
from tests.support.accessibility import find_axe_violations
from tests.unit.puzzles.epic_win import oracle
from tests.unit.puzzles.epic_win.machines import (
    NAME,
    append_unreachable_state,
    build_ring,
    expand_lines,
    format_machine,
)

DEFAULT_EXAMPLE = PUZZLE.read_example(PUZZLE.examples[0])


def get_states_with_class(ui, class_name):
    elements = ui["figure"].locator(f".state.{class_name}")
    return tuple(elements.evaluate_all("(all) => all.map((state) => +state.dataset.state)"))


def wait_for_state_positions(ui, count):
    elements = ui["figure"].locator(".state")
    expect(elements).to_have_count(count)
    return elements.evaluate_all("(all) => all.map((state) => state.getAttribute('transform'))")


def build_mutated_answer(state, column, value):
    rows = [line.split() for line in oracle.solve(DEFAULT_EXAMPLE).splitlines()[1:]]
    rows[state - 1][column] = value
    return format_machine(rows)


def locate_start_picker(ui):
    return ui.page.get_by_label("Hidden start")


@pytest.mark.core
def test_each_step_highlights_and_eliminates_candidates(ui):
    ui.open_puzzle(NAME)
    wait_for_state_positions(ui, 6)
    assert get_states_with_class(ui, "lit") == (1, 2, 3, 4, 5, 6)
    expect(locate_start_picker(ui).locator(":checked")).to_have_text("State 2 (worst)")
    expect(ui.page.locator(".series.size b")).to_have_text("6")
    (move, _), answer = (
        oracle.parse_machine(DEFAULT_EXAMPLE),
        oracle.build_answer_rows(DEFAULT_EXAMPLE),
    )
    game = oracle.iterate_rounds(DEFAULT_EXAMPLE, oracle.solve(DEFAULT_EXAMPLE), 2)
    for number, (_, our_state, m, x) in enumerate(islice(game, 9), 1):
        ui["step"].fill(str(number))
        expect(ui.page.locator(".round-moves b")).to_have_text([x, m])
        expect(ui.page.locator(".state-card.current")).to_contain_text(f"State {our_state}")
        candidates = answer[our_state - 1][0]
        assert get_states_with_class(ui, "lit") == tuple(q for q in candidates if move[q] == m)
        assert get_states_with_class(ui, "dropped") == tuple(q for q in candidates if move[q] != m)
        remaining = answer[answer[our_state - 1][2]["RPS".index(m)] - 1][0]
        expect(ui.page.locator(".series.size b")).to_have_text(str(len(remaining)))
        is_pair_shown = (
            number >= 3 and len(candidates) > 1
        )  # Round 3 is the first to rule out nothing.
        expect(ui["figure"].locator(".pair-frame")).to_have_count(2 * is_pair_shown)

    ui["step"].fill("0")
    side = ui.page.locator(".epic-win .side")
    expect(side).not_to_contain_text("∞")
    expect(side.locator(".series.distance")).to_have_count(0)
    side.get_by_label("Show distances").check()
    expect(side.locator(".pair li")).to_have_text(["rock ∞", "paper ∞", "scissors ∞"])


def test_selected_start_is_replayed_and_persists_in_link(ui, new_user):
    ui.open_puzzle(NAME)
    ui.page.get_by_role("radio", name="State 4").check()
    expect(ui.page.locator(".caption")).to_contain_text("starts in state 4")
    ui.page.locator(".size .plot").click(position={"x": 2, "y": 10})
    expect(ui["step"]).to_have_value("1")
    recipient = new_user()
    recipient.page.goto(ui.create_link())
    expect(locate_start_picker(recipient).locator(":checked")).to_have_text("State 4")
    expect(recipient["step"]).to_have_value("1")


def test_large_answer_is_navigable_with_stable_layout(ui):
    text = puzzlepad.generate(NAME, "setback", 100, 0)
    ui.open_puzzle(NAME).solve_input(text)
    positions = wait_for_state_positions(ui, 100)
    assert len(set(positions)) == 100

    rows = [line.split() for line in puzzlepad.solve(NAME, text).splitlines()]
    focused_card = ui.page.locator("div.state-card")
    ui.page.get_by_label("Look at a state").fill("2000")
    expect(focused_card).to_contain_text("State 2000")
    ui.page.locator(".after li:not(.idle) button").first.click()
    expect(focused_card).to_contain_text(
        f"State {next(target for target in rows[2000][1:] if target != '1')}"
    )
    ui.page.get_by_role("button", name="Back to the current state").click()
    expect(focused_card).to_contain_text("{1–100}")

    # Recomputing the layout would detach this element from the DOM.
    drawing = ui["figure"].locator(".distant").element_handle()
    locate_start_picker(ui).select_option(index=6)
    expect(ui.page.locator(".caption")).to_contain_text("starts in state 7")
    ui["step"].fill("1")
    assert drawing.evaluate("(drawing) => drawing.isConnected")

    ui.solve_input(expand_lines("1 / R 1 1 1"))
    wait_for_state_positions(ui, 1)
    ui.solve_input(text)
    assert wait_for_state_positions(ui, 100) == positions


def test_wrong_move_wrong_transition_and_failing_start_are_replayed(ui):
    assert ui.open_puzzle(NAME).check_output(build_mutated_answer(5, 0, "R")) == "wrong"
    expect(ui["step"]).to_have_value("3")
    expect(ui.page.locator(".state-card.current")).to_contain_text("must play paper")
    expect(ui.page.locator(".pair .mistaken")).to_have_text("rock 3")
    expect(ui.page.locator(".pair .chosen")).to_have_text("paper 2")
    assert find_axe_violations(ui.page) == []
    ui["step"].fill("0")
    ui.page.get_by_role("button", name="First difference").click()
    expect(ui["step"]).to_have_value("3")

    assert ui.check_output(expand_lines("1 / R 1 1 1")) == "wrong"
    expect(ui["step"]).to_have_value("1")
    expect(ui.page.locator(".after .wrong")).to_contain_text("must lead to 2")

    output = build_mutated_answer(6, 0, "R")
    wins = [oracle.count_wins(DEFAULT_EXAMPLE, output, start, 10**9) for start in range(1, 7)]
    assert ui.check_output(output) == "wrong"
    expect(ui.page.locator(".starts td:last-child")).to_have_text([f"{n:,}" for n in wins])
    failing_start = wins.index(min(wins)) + 1
    ui.page.get_by_role("button", name=f"Losing start: {failing_start}").click()
    expect(locate_start_picker(ui).locator(":checked")).to_have_text(
        f"State {failing_start} (worst)"
    )
    ui.wait_for_explanation()
    ui["step"].press("End")
    expect(ui.page.locator(".caption")).to_contain_text("repeats from there for ever")


def test_labels_distinguish_answer_user_machine_and_missing_replay(ui):
    answer, title = oracle.solve(DEFAULT_EXAMPLE), ui.page.locator(".machine h3")
    assert ui.open_puzzle(NAME).check_output(answer) == "accepted"
    expect(title).to_contain_text("Our machine")
    assert ui.check_output(append_unreachable_state(answer)) == "wrong"
    expect(title).to_have_text("Your machine")
    expect(ui.page.locator(".round-moves")).to_contain_text("You play")

    assert ui.check_output("oops") == "wrong"
    expect(ui.page.locator(".caption")).to_contain_text("no game to replay")
    wait_for_state_positions(ui, 6)
    ui.solve_input(build_ring(201, "RP"))
    expect(ui["figure"]).to_contain_text("can show up to 200")
    ui.expect_output(puzzlepad.solve(NAME, build_ring(201, "RP")))


def test_phone_layout_has_no_overflow_and_figure_downloads(new_user):
    ui = new_user(viewport={"width": 360, "height": 740}, color_scheme="dark").open_puzzle(NAME)
    wait_for_state_positions(ui, 6)
    ui["step"].fill("2")
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360
    assert find_axe_violations(ui.page) == []
    with ui.page.expect_download() as download:
        ui.page.locator(".canvas-tools button").last.click()
    svg_document = ElementTree.parse(download.value.path())
    assert (
        len(svg_document.findall(".//{*}circle")) == 6 + 1
    )  # The states, and the legend's sample.
    assert "Candidates: {2, 4–6}. Dropping out: {5}." in svg_document.findtext("{*}title")
