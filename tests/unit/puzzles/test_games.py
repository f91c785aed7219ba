"""The contract that every puzzle's game must meet."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlepad
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.registry import list_puzzles
from puzzlepad.rpc import dispatcher
from tests.support.games import call_game_rpc, list_hinted_moves
from tests.support.links import decode_link, load_released_links
from tests.support.pyodide import send_requests_to_pyodide

pytestmark = pytest.mark.parametrize(
    "puzzle", [puzzle for puzzle in list_puzzles() if puzzle.levels], ids=lambda puzzle: puzzle.name
)


def test_puzzle_has_five_distinct_levels(puzzle):
    assert len(set(map(puzzle.read_level, puzzle.levels))) >= 5


def test_following_the_hints_wins_at_par_with_an_output_that_check_accepts(puzzle):
    generated = [puzzlepad.generate(puzzle.name, shape, 6, seed=2) for shape in puzzle.shapes]
    for text in [*map(puzzle.read_level, puzzle.levels), *generated]:
        for seed in (0, 7):
            moves = list_hinted_moves(puzzle, text, seed)
            end = call_game_rpc(puzzle, "play", text, moves, seed)
            assert (end["outcome"], end["at_par"]) == ("won", True), text
            assert end["output"] is None or puzzlepad.check(puzzle.name, text, end["output"])


def test_a_released_link_still_plays_the_same_game(puzzle):
    """Fails if the syntax of a move changes, or the start state that a seed selects."""
    links = [
        link for link in load_released_links("game") if link["address"].startswith(puzzle.name)
    ]
    assert links
    for link in links:
        _, shared = decode_link(link["address"])
        end = call_game_rpc(puzzle, "play", shared["input"], shared["moves"], shared["seed"])
        assert {name: end[name] for name in link["game"]} == link["game"]
        assert link.get("status", "") in end["status"]


def test_no_level_is_won_or_gives_an_answer_before_a_move(puzzle):
    for text in map(puzzle.read_level, puzzle.levels):
        start = call_game_rpc(puzzle, "play", text, [])
        assert start["outcome"] == "playing"
        assert not (start["output"] or "").strip()


@settings(max_examples=25)
@given(data=st.data())
def test_every_legal_move_is_accepted_and_localized(puzzle, data):
    text = puzzle.read_level(data.draw(st.sampled_from(puzzle.levels)))
    moves = []
    for _ in range(12):
        for lang in LANGUAGES:
            assert call_game_rpc(puzzle, "hint", text, moves, lang=lang)["reason"]
            position = call_game_rpc(puzzle, "play", text, moves, lang=lang)
            assert position["status"]
        if position["legal"]:
            moves.append(data.draw(st.sampled_from(position["legal"])))


@pytest.mark.parametrize(
    "invalid_move", ["", " ", "?", "-1", "9" * 5000, "²", "<b>", "\0", "x" * 5000]
)
def test_malformed_move_gets_a_short_error(puzzle, invalid_move):
    request = {"puzzle": puzzle.name, "lang": "en", "moves": [invalid_move], "seed": 0}
    for text in map(puzzle.read_level, puzzle.levels):
        reply = json.loads(
            dispatcher.handle_request(json.dumps({**request, "call": "play", "text": text}))
        )
        assert 0 < len(reply["error"]["message"]) < 300


def test_pyodide_and_cpython_play_identically(puzzle, dist, tmp_path):
    """A hidden start must be the same for the coach and the student, on any Python."""
    games = [
        {"puzzle": puzzle.name, "lang": "ko", "text": text, "moves": moves[:cut], "seed": 41}
        for text in map(puzzle.read_level, puzzle.levels)
        for moves in [list_hinted_moves(puzzle, text, 41)]
        for cut in (0, len(moves) // 2, len(moves))
    ]
    requests = [json.dumps({**game, "call": call}) for game in games for call in ("play", "hint")]
    assert send_requests_to_pyodide(requests, dist, tmp_path) == list(
        map(dispatcher.handle_request, requests)
    )
