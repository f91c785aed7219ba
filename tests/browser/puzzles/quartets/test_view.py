"""Browser tests of the board, the log and the proof."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from tests.support.accessibility import find_axe_violations
from tests.support.links import encode_fragment
from tests.unit.puzzles.quartets import logs, oracle


@pytest.fixture
def ui(ui):
    ui.open_puzzle("quartets")
    expect(ui["figure"]).to_contain_text("A row for each player")
    return ui


def get_column(ui, card):
    return ui.page.locator(f'[data-card="{4 * (int(card[0]) - 1) + "ABCD".index(card[1])}"]')


def get_cell(ui, card, player):
    return get_column(ui, card).locator(f".q-p{player}")


def get_log_row(ui, action):
    return ui.page.locator(f"#action-{action}")


def get_highlighted_actions(ui):
    return ui.page.locator(".q-row.q-highlighted .q-number")


def get_highlighted_cards(ui):
    return ui.page.locator(".q-column.q-highlighted .q-name")


@pytest.mark.core
def test_board_shows_exact_counts_and_freezes_at_contradiction(ui):
    expect(ui["step"]).to_have_value("0")
    expect(ui["figure"]).not_to_contain_text(re.compile("%|,[0-9]"))
    ui["step"].fill("1")
    expect(get_cell(ui, "2B", 1)).to_contain_text("%")
    expect(get_cell(ui, "3B", 1)).to_have_text("")
    ui.page.get_by_role("button", name="Go to the contradiction").click()
    expect(ui["step"]).to_have_value("9")
    expect(ui["figure"]).to_contain_text("Honest deals left: 0")
    expect(ui["figure"]).to_contain_text("Last consistent board, after action 8")
    expect(ui.page.locator(".q-badge")).to_have_text(["1", "8", "9", "9"])
    expect(ui.page.locator(".q-row:has(.q-marked) .q-number")).to_have_text(["1", "8", "9"])
    ui["step"].fill("0")
    ui.page.get_by_label("All chances").check()
    expect(ui["figure"]).to_contain_text("Honest deals left: 99,561,092,450,391,000")
    expect(ui["figure"]).not_to_contain_text("Last consistent")
    expect(get_cell(ui, "2A", 1)).to_have_text("25%")
    ui["step"].fill("1")
    expect(get_cell(ui, "2A", 1)).to_have_text("2A")
    expect(get_cell(ui, "2A", 3)).to_have_text("·")
    expect(ui.page.locator(".q-turn")).to_contain_text("Player 19 in hand")


def test_cell_and_table_show_exact_probability(ui):
    states = oracle.filter_states(oracle.parse_rows(PUZZLE.read_example(PUZZLE.examples[0]))[:2])
    fraction = (
        f"{oracle.count_current_holders(states)[0][1]:,} / {oracle.count_deals(states.values()):,}"
    )
    ui["step"].fill("2")
    get_cell(ui, "1A", 2).hover()
    expect(ui["figure"]).to_contain_text(re.compile(rf"player 2 hold 1A\?\d+%: {fraction}"))
    ui.page.get_by_text("The board as a table").click()
    expect(ui.page.locator(".q-table tbody td").nth(1)).to_contain_text(fraction)
    assert find_axe_violations(ui.page) == []


def test_log_board_and_proof_highlight_each_other(ui):
    get_log_row(ui, 3).hover()
    expect(get_highlighted_cards(ui)).to_have_text(["6A"])
    expect(get_column(ui, "6A").locator(".q-column-background")).not_to_have_css("stroke", "none")
    expect(get_column(ui, "6B").locator(".q-column-background")).to_have_css("stroke", "none")
    get_cell(ui, "2D", 2).hover()
    expect(get_highlighted_actions(ui)).to_have_text(["4", "8", "9"])
    get_log_row(ui, 3).click()
    expect(ui["step"]).to_have_value("3")
    ui.page.get_by_role("button", name="each need a card of their own").press("Enter")
    ui.page.mouse.move(0, 0)
    expect(ui["step"]).to_have_value("9")
    expect(get_highlighted_cards(ui)).to_have_text(["2C"])
    expect(get_highlighted_actions(ui)).to_have_text(["1", "9"])


def test_later_cheater_is_tagged_from_exposing_action(ui):
    ui.solve_input(logs.EXPOSED_LATER)
    expect(ui.page.get_by_role("heading", name="action 5 exposes player 2")).to_be_visible()
    ui["step"].fill("4")
    expect(ui.page.locator(".q-cheated-tag")).to_have_count(0)
    ui.page.get_by_role("button", name="hands 7C over in action 5").click()
    expect(ui["step"]).to_have_value("5")
    expect(ui.page.locator(".q-seat.q-p2")).to_contain_text("cheated")
    ui.page.get_by_label("Actions to list").select_option("proof")
    expect(get_log_row(ui, 5)).to_contain_text("caught")


def test_honest_deal_replays_face_up(ui):
    text = PUZZLE.read_example("honest-table")
    ui.solve_input(text)
    ui.page.get_by_role("button", name="Replay it face up").click()
    expect(ui["step"]).to_have_value("0")
    hands = [
        ui.page.locator(f".q-column .q-p{p} .q-dealt").all_text_contents() for p in range(1, 5)
    ]
    owners = sorted((card, player) for player, hand in enumerate(hands, 1) for card in hand)
    assert oracle.is_honest_deal([player for _, player in owners], oracle.parse_rows(text))
    expect(get_cell(ui, "4B", 2)).to_have_text("4B")
    ui["step"].fill("1")
    expect(get_cell(ui, "4B", 1)).to_have_text("4B")


def test_wrong_output_opens_at_first_error(ui):
    ui.solve_input(PUZZLE.read_example("given-away").replace("5", "6", 1) + "2 A 3 1A no\n")
    assert ui.check_output("no\n3\n") == "wrong"
    expect(ui["step"]).to_have_value("3")
    expect(ui.page.get_by_label("face up")).to_be_checked()
    expect(ui.page.get_by_role("heading", name="honest through action 4")).to_be_visible()
    expect(get_log_row(ui, 3)).to_contain_text("yours")
    assert find_axe_violations(ui.page) == []
    for output, headline in ("no\n6\n", "too late"), ("yes\n", "says “yes”"), ("NO", "start with"):
        assert ui.check_output(output) == "wrong"
        expect(ui.page.get_by_role("heading", name=headline)).to_be_visible()
        expect(ui["step"]).to_have_value("5")
        expect(ui.page.locator(".q-cheated-tag")).to_be_visible()
        expect(ui.page.locator(".q-proofs")).to_contain_text("player 2 certainly cheated")


@pytest.mark.core
def test_long_log_is_virtualized_navigable_and_filterable(ui):
    text = puzzlepad.generate("quartets", "late-lie", PUZZLE.max_size)
    contradiction_number = int(puzzlepad.solve("quartets", text).split()[1])
    ui.solve_input(text)
    rows, log = ui.page.locator(".q-row"), ui.page.get_by_role("listbox")
    expect(get_log_row(ui, 1)).to_be_in_viewport()
    assert rows.count() < 40
    ui["step"].fill("5000")
    expect(get_log_row(ui, 5000)).to_be_in_viewport()
    log.press("PageDown")
    log.press("ArrowUp")
    expect(ui["step"]).to_have_value("5009")
    log.evaluate("list => list.scrollTo(0, 0)")
    expect(get_log_row(ui, 1)).to_be_in_viewport()
    ui.page.get_by_role("button", name="Go to the contradiction").click()
    expect(get_log_row(ui, contradiction_number)).to_be_in_viewport()
    ui.page.get_by_label("Actions to list").select_option("proof")
    expect(rows.last).to_have_id(f"action-{contradiction_number}")
    assert rows.count() < 8
    card = text.splitlines()[1].split()[3]
    get_cell(ui, card, 1).click()
    expect(ui.page.get_by_label("Actions to list")).to_have_value("card")
    expect(rows.first).to_contain_text(card[0])
    assert all(card in entry or "lays down" in entry for entry in rows.all_text_contents())


def test_link_restores_step_and_view_options(ui, new_user):
    ui["step"].fill("4")
    ui.page.get_by_label("face up").check()
    get_cell(ui, "6A", 4).click()
    recipient = new_user()
    recipient.page.goto(ui.create_link())
    expect(recipient["figure"]).to_contain_text("Does player 4 hold 6A?")
    expect(recipient["step"]).to_have_value("4")
    expect(recipient.page.get_by_label("face up")).to_be_checked()


def test_downloaded_svg_contains_board_text(ui):
    ui["step"].fill("9")
    with ui.page.expect_download() as download:
        ui.page.get_by_role("button", name="SVG").click()
    svg_text = "".join(ElementTree.parse(download.value.path()).getroot().itertext())
    assert "Last consistent board" in svg_text
    assert "8D" in svg_text


def test_narrow_layout_fits_phone_and_handles_tap(new_user):
    ui = new_user(viewport={"width": 360, "height": 640}, has_touch=True).open_puzzle(
        "quartets", "ko"
    )
    ui.solve_input(logs.EXPOSED_LATER)
    ui["step"].fill("5")
    ui.page.locator(".q-count").evaluate("count => count.scrollIntoView()")
    expect(ui.page.locator(".caption")).to_be_in_viewport(ratio=0.99)
    last_column_box = get_column(ui, "8D").bounding_box()
    assert (
        last_column_box["y"] + last_column_box["height"]
        <= ui.page.locator(".player").bounding_box()["y"]
    )
    get_cell(ui, "7C", 4).tap()
    expect(get_highlighted_actions(ui)).to_have_text(["1", "2", "3", "4", "5"])
    assert get_column(ui, "3A").bounding_box()["y"] > get_column(ui, "2A").bounding_box()["y"]
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360


def test_replay_beside_editor_shows_faulty_set(new_user):
    fragment = encode_fragment(input="2\n1 A 2 8A no\n2 Q 8\n", output="yes", code="print('yes')")
    ui = new_user().open_puzzle("quartets", fragment=fragment)
    for width, height in [(1280, 800), (1200, 800), (1366, 768), (960, 800)]:
        ui.page.set_viewport_size({"width": width, "height": height})
        expect(ui.page.locator(".q-contradiction")).to_be_in_viewport(ratio=0.99)
        expect(ui["step"]).to_be_in_viewport()
