"""Tests the calling and recording games against the oracle, `check` and `parse`."""

import json
from itertools import product
from random import Random

import pytest

import puzzlepad
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import LANGUAGES, Message
from puzzlepad.puzzles.gameplay import InvalidMoveError
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import logs, oracle

LEVELS = [PUZZLE.read_level(name) for name in PUZZLE.levels[:-1]]
TEXTS = [
    *LEVELS,
    *logs.read_examples(),
    logs.TRANSFERRED_TWICE,
    logs.EXPOSED_LATER,
    *logs.generate_inputs([1, 12]),
]
CARDS = [suit + letter for suit, letter in product(oracle.SETS, oracle.LETTERS)]


def make_reveal_moves(count):
    return [f"+{count - 1}"] * (count > 1)


def follow_hints(log, moves):
    moves = list(moves)
    while (position := PUZZLE.play(log, moves, 0)).outcome == "playing":
        reason, move = PUZZLE.get_hint(log, moves, 0)
        assert move in position.legal
        assert all(
            message.render(lang) for message in (reason, position.status) for lang in LANGUAGES
        )
        moves.append(move)
    assert PUZZLE.get_hint(log, moves, 0).move is None
    return position


def to_move(row):
    return f"Q{row[2]}" if row[1] == "Q" else ":".join(row[2:])


def test_call_outcome_matches_checker_and_oracle():
    for text in TEXTS:
        log, answer = PUZZLE.parse(text), oracle.solve(text)
        calls = {"yes": "yes\n"} | {f"no{k}": f"no\n{k}\n" for k in range(1, len(log) + 1)}
        calls["no"] = calls[f"no{len(log)}"]
        assert PUZZLE.play(log, make_reveal_moves(len(log)), 0).legal == list(calls)
        for call, output in calls.items():
            position = PUZZLE.play(log, [*make_reveal_moves(len(log)), call], 0)
            assert (position.output, position.legal) == (output, [])
            assert position.outcome == ("won" if output == answer else "lost")
            assert PUZZLE.check(log, output).accepted == (output == answer)
            assert position.at_par == (output == answer and call in ("yes", "no", f"no{len(log)}"))
            assert all(position.status.render(lang) for lang in LANGUAGES)


def test_early_call_shows_deal_and_late_call_shows_proof():
    for text in LEVELS:
        log, rows = PUZZLE.parse(text), oracle.parse_rows(text)
        contradiction_number = int([*oracle.solve(text).split(), len(log) + 1][1])
        for k in range(1, len(log) + 1):
            figure = PUZZLE.play(log, [*make_reveal_moves(k), f"no{k}"], 0).figure
            if k < contradiction_number:
                assert oracle.is_honest_deal(figure["deal"], rows[:k])
                assert "contradictionNumber" not in figure
            else:
                assert figure["contradictionNumber"] == contradiction_number
                assert (
                    max(n for line in figure["proof"] for n in line["actions"])
                    == contradiction_number
                )


def test_call_in_fully_revealed_honest_log_is_not_too_early():
    honest_texts = [text for text in TEXTS if oracle.solve(text) == "yes\n"]
    assert honest_texts
    for text in honest_texts:
        log, rows = PUZZLE.parse(text), oracle.parse_rows(text)
        for number in (1, len(log)):
            position = PUZZLE.play(log, [*make_reveal_moves(len(log)), f"no{number}"], 0)
            assert str(position.status).startswith("No action proves a lie")
            assert (position.outcome, position.figure["calledNumber"]) == ("lost", number)
            assert oracle.is_honest_deal(position.figure["deal"], rows)
        if len(log) > 1:  # The status must not disclose that the unrevealed actions are honest.
            assert str(PUZZLE.play(log, ["no"], 0).status).startswith("Too early")


def test_position_does_not_leak_unrevealed_actions():
    def serialize_figure(log, moves):
        position = PUZZLE.play(log, moves, 0)
        return json.dumps({**position.figure, "total": None}, default=Message.render)

    for text in LEVELS:
        log = PUZZLE.parse(text)
        for k, call in product(range(1, len(log)), (False, True)):
            moves = make_reveal_moves(k) + [f"no{k}"] * call
            assert serialize_figure(log, moves) == serialize_figure(log[:k], moves)


def test_position_hides_contradiction_until_called():
    log = PUZZLE.parse(LEVELS[0])
    positions = [PUZZLE.play(log, make_reveal_moves(k), 0) for k in range(1, len(log))]
    assert len({(p.outcome, p.status.key, *p.figure) for p in positions}) == 1
    assert positions[0].figure["seats"][:2] == [
        {"knownCards": [CARDS.index("3A")], "hiddenCount": 8, "removedSuits": []},
        {"knownCards": [], "hiddenCount": 7, "removedSuits": []},
    ]


def test_hints_win_at_par_and_after_revealing_all_actions():
    longer = [puzzlepad.generate("quartets", "late-lie", 1000), *logs.generate_inputs([25])[:4]]
    for text in TEXTS + longer:
        log = PUZZLE.parse(text)
        position = follow_hints(log, [])
        assert (position.outcome, position.at_par) == ("won", True)
        assert position.output == PUZZLE.solve(log)
        assert follow_hints(log, make_reveal_moves(len(log))).outcome == "won"


def test_hint_names_only_certain_holders():
    text = PUZZLE.read_level("not-enough")
    reason = PUZZLE.get_hint(PUZZLE.parse(text), make_reveal_moves(2), 0).reason
    assert "holds" not in str(reason)
    text = PUZZLE.read_level("right-to-ask")
    assert "player 1 holds 6D" in str(
        PUZZLE.get_hint(PUZZLE.parse(text), make_reveal_moves(3), 0).reason
    )
    counts = oracle.count_current_holders(oracle.filter_states(oracle.parse_rows(text)[:3]))[
        CARDS.index("6D")
    ]
    assert [bool(count) for count in counts] == [True, False, False, False]


def test_one_level_is_honest_and_none_ends_at_contradiction():
    answers = [(oracle.solve(text).split(), text.split()[0]) for text in LEVELS]
    assert [answer for answer, _ in answers].count(["yes"]) == 1
    assert all(answer[-1] != length for answer, length in answers)
    assert not any(PUZZLE.list_notes(PUZZLE.parse(text)) for text in LEVELS)


def test_recorder_legal_moves_match_parser():
    rows = oracle.parse_rows(PUZZLE.read_example("to-the-end"))
    candidates = [[x, "Q", suit] for x in "1234" for suit in oracle.SETS]
    candidates += map(list, product("1234", "A", "1234", CARDS, ("yes", "no")))

    def is_parsable(rows):
        try:
            return PUZZLE.parse(logs.make_input("/".join(map(" ".join, rows))))
        except InputError:
            return False

    for count in (0, 2, 8, 12, 13, 19, 20):
        legal = PUZZLE.play((), [to_move(row) for row in rows[:count]], 0).legal
        accepted = {to_move(row) for row in candidates if is_parsable([*rows[:count], row])}
        assert set(legal) == accepted


def test_recorder_reports_first_contradiction():
    for text in TEXTS:
        moves = [to_move(row) for row in oracle.parse_rows(text)]
        contradiction_number = int([*oracle.solve(text).split(), len(moves) + 1][1])
        for count in range(1, len(moves) + 1):
            assert (PUZZLE.play((), moves[:count], 0).outcome == "lost") == (
                count >= contradiction_number
            )
        assert PUZZLE.play((), moves, 0).recorded == text


def test_hints_complete_honest_recording():
    for seed in range(8):
        rows = oracle.parse_rows(puzzlepad.generate("quartets", "honest", 40, seed))
        position = follow_hints((), map(to_move, rows[: Random(seed).randrange(40) * bool(seed)]))
        assert (position.outcome, position.at_par, position.legal) == ("won", True, [])
        assert position.recorded.count("Q") == 8
        assert oracle.solve(position.recorded) == "yes\n"


@pytest.mark.parametrize("text", [LEVELS[0], ""], ids=["calling", "recording"])
def test_invalid_move_raises_error(text):
    log = PUZZLE.parse(text) if text else ()
    invalid_moves = [
        "",
        "+0",
        "+01",
        "+5",
        "+1\n",
        "+",
        "no0",
        "no2",
        "yes",
        "+" + "9" * 5000,
        "+\u0661",
    ]
    invalid_moves += ["Q0", "Q9", "q1", "1:1A:yes", "2:1E:no", "2:1A", "{0}"]
    for moves in [*([move] for move in invalid_moves), ["no1", "+1"], ["Q1", "Q1"]]:
        for game_function in (PUZZLE.play, PUZZLE.get_hint):
            with pytest.raises(InvalidMoveError) as error:
                game_function(log, moves, 0)
            assert all(error.value.render(lang) for lang in LANGUAGES)


def test_recording_is_limited_to_max_size():
    moves = ["2:1A:no", "1:1A:no"] * (PUZZLE.max_size // 2)
    assert PUZZLE.play((), moves, 0).legal == []
    with pytest.raises(InvalidMoveError):
        PUZZLE.play((), [*moves, "2:1A:no"], 0)
