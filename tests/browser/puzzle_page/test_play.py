"""The Play tab's behaviour for all puzzles. Each board is tested with its puzzle."""

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.registry import find_puzzle
from tests.browser.puzzle_page.layout import PHONE, assert_page_is_valid
from tests.support.drafts import list_draft_labels, open_second_tab
from tests.support.games import call_game_rpc, list_hinted_moves
from tests.support.links import decode_link, encode_fragment

EPIC_WIN = find_puzzle("epic-win")


def get_button(ui, name):
    return ui.page.get_by_role("button", name=name, exact=True)


def expect_position(ui, puzzle, text, moves, seed=0, lang="en"):
    status = call_game_rpc(puzzle, "play", text, moves, seed, lang)["status"]
    expect(ui["play-status"]).to_have_text(status)
    ui.wait_for_explanation()


def apply_hint(ui):
    ui.page.keyboard.press("h")
    expect(ui.page.locator(".remark button")).to_be_visible()
    ui.page.keyboard.press("h")
    expect(ui.page.locator(".remark button")).to_have_count(0)


def open_game(ui, puzzle, text, moves=(), lang="en", **fields):
    link = encode_fragment(puzzle=puzzle.name, input=text, tab="play", moves=list(moves), **fields)
    ui.open_puzzle(puzzle.name, lang, link)
    expect_position(ui, puzzle, text, list(moves), fields.get("seed", 0), lang)
    return ui


def test_level_is_won_undone_restored_and_shared(new_user, puzzle):
    ui = new_user(viewport={"width": 1366, "height": 650}).open_puzzle(puzzle.name)
    text = puzzle.read_level(puzzle.levels[0])
    moves = list_hinted_moves(puzzle, text)
    ui["play-tab"].click()
    expect_position(ui, puzzle, text, [])
    for test_id in ("output", "input", "step"):
        expect(ui[test_id]).to_be_hidden()
    for control in (ui["figure"], get_button(ui, "Hint")):
        expect(control).to_be_in_viewport(ratio=1)

    for _ in moves:
        apply_hint(ui)
    expect(ui["play-status"]).to_have_attribute("data-outcome", "won")
    assert_page_is_valid(ui)
    get_button(ui, "Undo").click()
    expect_position(ui, puzzle, text, moves[:-1])
    ui.page.reload()
    expect_position(ui, puzzle, text, moves[:-1])
    ui.page.keyboard.press("Control+Shift+Z")
    expect_position(ui, puzzle, text, moves)

    link = ui.create_link()
    assert decode_link(link)[1]["moves"] == moves
    recipient = new_user()
    recipient.page.goto(link)
    expect_position(recipient, puzzle, text, moves)
    expect(recipient.page.locator("#levels [aria-pressed=true]")).to_have_text("1")
    expect(ui.page.locator("#levels [aria-pressed=true]")).to_have_text("1★")

    get_button(ui, "Next level").click()
    expect_position(ui, puzzle, puzzle.read_level(puzzle.levels[1]), [])
    get_button(ui, "Show our answer").click()
    ui.expect_output(puzzlepad.solve(puzzle.name, puzzle.read_level(puzzle.levels[1])))


def test_levels_are_accessible_and_fit_phone_in_korean(new_user, puzzle):
    ui = new_user(color_scheme="dark", reduced_motion="reduce", **PHONE).open_puzzle(
        puzzle.name, "ko"
    )
    ui["play-tab"].tap()
    for index, name in enumerate(puzzle.levels):
        ui.page.locator("#levels button").nth(index).tap()
        expect_position(ui, puzzle, puzzle.read_level(name), [], lang="ko")
        assert ui.page.evaluate("document.documentElement.scrollWidth") <= 360
        expect(ui["figure"]).to_be_in_viewport(ratio=0.9)
    apply_hint(ui)
    assert_page_is_valid(ui)


@pytest.mark.core
def test_moves_survive_restart_input_change_and_language_switch(ui):
    text, other = EPIC_WIN.read_example("ring"), EPIC_WIN.read_example("twins")
    open_game(ui, EPIC_WIN, text, ["R", "P"], seed=3)
    get_button(ui, "Restart").click()
    expect_position(ui, EPIC_WIN, text, [])
    get_button(ui, "Undo").click()
    expect_position(ui, EPIC_WIN, text, ["R", "P"], 3)

    ui.solve_input(other)
    expect_position(ui, EPIC_WIN, other, [])
    ui.solve_input(text)
    expect_position(ui, EPIC_WIN, text, ["R", "P"], 3)
    ui.page.locator("#language").click()
    expect_position(ui, EPIC_WIN, text, ["R", "P"], 3, "ko")


def test_rapid_moves_are_applied_in_order(ui):
    text = EPIC_WIN.read_example("ring")
    open_game(ui, EPIC_WIN, text)
    ui.page.evaluate(
        """() => { for (const key of ["r", "p", "s", "Backspace", "r"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })) }"""
    )
    expect_position(ui, EPIC_WIN, text, ["R", "P", "R"])
    assert decode_link(ui.create_link())[1]["moves"] == ["R", "P", "R"]


def test_link_with_illegal_move_and_changed_level_stays_playable(ui):
    text = EPIC_WIN.read_example("ring")
    fields = {"level": EPIC_WIN.levels[0], "moves": ["R", "<b>?</b>"]}
    ui.open_puzzle(
        "epic-win", fragment=encode_fragment(puzzle="epic-win", input=text, tab="play", **fields)
    )
    expect(ui.page.locator(".game-status")).to_have_attribute("data-outcome", "broken")
    expect(ui.page.locator("#levels [aria-pressed=true]")).to_have_text("My input")
    get_button(ui, "Undo").click()
    expect_position(ui, EPIC_WIN, text, ["R"])

    ui.solve_input("2\nR 1 1\n")
    expect(ui["error"]).to_contain_text("Line")
    expect(ui["play-status"]).to_contain_text("Line")


def test_show_answer_saves_typed_input_as_draft(ui):
    typed = "1\nS 1 1 1\n"
    ui.open_puzzle("epic-win").solve_input(typed)
    ui["play-tab"].click()
    get_button(ui, "Show our answer").click()
    expect(ui["input"]).to_have_value(EPIC_WIN.read_level(EPIC_WIN.levels[0]))
    assert any("S 1 1 1" in label for label in list_draft_labels(ui, "input"))
    ui.page.keyboard.press("Control+Z")
    expect(ui["input"]).to_have_value(typed)


def test_game_survives_links_and_restart_and_star_syncs_to_other_tab(ui):
    level = EPIC_WIN.levels[0]
    text = EPIC_WIN.read_level(level)
    moves = list_hinted_moves(EPIC_WIN, text)
    older_tab = open_second_tab(ui).open_puzzle("epic-win")
    older_tab["play-tab"].click()
    open_game(ui, EPIC_WIN, text, level=level)
    for move in moves:
        ui.page.keyboard.press(move.lower())
    expect_position(ui, EPIC_WIN, text, moves)
    expect(older_tab.page.locator("#levels [aria-pressed=true]")).to_have_text("1★")
    for linked_moves in (["R"], ["P"], ["S"]):
        open_game(ui, EPIC_WIN, text, linked_moves, level=level)
        get_button(ui, "Restart").click()
        expect_position(ui, EPIC_WIN, text, [])
    ui.page.reload()
    menu = ui.page.get_by_label("Your games")
    menu.dispatch_event("pointerdown")
    expect(menu.locator("option[value='0']")).to_contain_text(f"{len(moves)} moves")
    menu.select_option("0")
    expect_position(ui, EPIC_WIN, text, moves)


def test_unfinished_custom_game_resumes_in_new_tab(ui):
    text = EPIC_WIN.read_example("ring")
    ui.open_puzzle("epic-win")["play-tab"].click()
    get_button(ui, "My input").click()
    ui.solve_input(text)
    expect_position(ui, EPIC_WIN, text, [])
    ui.page.keyboard.press("r")
    expect_position(ui, EPIC_WIN, text, ["R"])
    ui.page.goto("about:blank")
    new_tab = open_second_tab(ui).open_puzzle("epic-win")
    expect(new_tab["output"]).to_be_hidden()
    expect_position(new_tab, EPIC_WIN, text, ["R"])
