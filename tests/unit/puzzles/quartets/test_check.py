import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import oracle
from tests.unit.puzzles.quartets.logs import make_input

HONEST = PUZZLE.read_example("honest-table")
CONTRADICTION_AT_4 = make_input(
    "1 A 2 7C no / 2 A 3 7C no / 3 A 1 7C no / 1 A 4 7C no / 4 A 1 2A no"
)


def check_output(text, output):
    return puzzlepad.check("quartets", text, output)


@pytest.mark.parametrize("output", ["no\n4\n", "no 4", "\r\n no\t\r\n4 \n\n"])
def test_check_ignores_whitespace(output):
    assert check_output(CONTRADICTION_AT_4, output).accepted


@pytest.mark.parametrize(
    ("text", "output", "expected_text"),
    [
        (HONEST, "", "is empty"),
        (HONEST, "YES", "letter case"),
        (HONEST, "\ufeffyes", "invisible character"),
        (HONEST, "ｙｅｓ", "look-alike"),
        (HONEST, '"yes"', "quotes"),
        (HONEST, "yes 10", "goes on with “10”"),
        (HONEST, "no 3", "makes the whole log honest"),
        (CONTRADICTION_AT_4, "No 4", "letter case"),
        (CONTRADICTION_AT_4, "4", "starts with “4”"),
        (CONTRADICTION_AT_4, "no", "number does not follow"),
        (CONTRADICTION_AT_4, "no 0", "from 1 to 5"),
        (CONTRADICTION_AT_4, "no 6", "from 1 to 5"),
        (CONTRADICTION_AT_4, "no 4.0", "has “4.0”"),
        (CONTRADICTION_AT_4, "no +4", "has “+4”"),
        (CONTRADICTION_AT_4, "no 04", "leading zero"),
        (CONTRADICTION_AT_4, "no ４", "look-alike"),
        (CONTRADICTION_AT_4, "no\u00a04", "invisible character"),
        pytest.param(CONTRADICTION_AT_4, "no " + "9" * 5000, "from 1 to 5", id="huge number"),
        (CONTRADICTION_AT_4, "no 4 4", "goes on with"),
        (CONTRADICTION_AT_4, "no 3", "too early"),
        (CONTRADICTION_AT_4, "no 5", "too late"),
        (CONTRADICTION_AT_4, "yes", "no deal is honest after action 4"),
    ],
)
def test_rejection_describes_the_error(text, output, expected_text):
    verdict = check_output(text, output)
    assert not verdict.accepted
    assert expected_text in str(verdict)
    assert "틀렸습니다" in verdict.render("ko")


@pytest.mark.parametrize(
    ("text", "output_number"), [(HONEST, 10), (CONTRADICTION_AT_4, 1), (CONTRADICTION_AT_4, 3)]
)
def test_early_answer_verdict_includes_honest_deal(text, output_number):
    hands = [
        str(hand).split()[2:] for hand in check_output(text, f"no {output_number}").details[1:]
    ]
    owners = sorted((card, player) for player, hand in enumerate(hands, 1) for card in hand)
    assert oracle.is_honest_deal(
        [player for _, player in owners], oracle.parse_rows(text)[:output_number]
    )


@pytest.mark.parametrize("output", ["yes", "no 5"])
def test_late_answer_verdict_includes_proof(output):
    assert "all four players deny it" in str(check_output(CONTRADICTION_AT_4, output))


@given(st.lists(st.sampled_from(["yes", "no", "3", "4", "5"]) | st.text(max_size=3), max_size=3))
def test_arbitrary_output_is_checked_by_tokens_and_explained(tokens):
    output = " ".join(tokens)
    assert check_output(CONTRADICTION_AT_4, output).accepted == (
        output.encode().split() == [b"no", b"4"]
    )
    assert 1 <= PUZZLE.explain(PUZZLE.parse(CONTRADICTION_AT_4), output, {})["opens_at"] <= 4
