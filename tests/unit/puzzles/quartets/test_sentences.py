"""Verifies each sentence of an explanation against the whole log, including later actions."""

import re
from random import Random

import pytest

import puzzlepad
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import logs, oracle
from tests.unit.puzzles.quartets.fact_checker import SENTENCE_CHECKS, FactChecker, extract_numbers

SETS_OUT_OF_ORDER = logs.make_input(
    "1 Q 1 / 1 A 2 7A yes / 1 A 2 4A yes / 1 A 3 8A yes / 1 A 3 2A yes / 1 A 4 3A yes"
)
RARE_CASES = [
    logs.EXPOSED_LATER,
    SETS_OUT_OF_ORDER,
    logs.ASKS_AGAIN,
    logs.THREE_CHEATERS,
    logs.NINE_CARDS_REVEALED,
    logs.TRANSFERRED_TWICE,
]


def build_corpus():
    rng = Random(0)
    corners = map(PUZZLE.write, PUZZLE.generate_corner_cases(rng))
    prefixes = [
        *corners,
        *logs.generate_inputs([14]),
        *map(logs.generate_constrained_input, range(20)),
    ]
    return [
        *RARE_CASES,
        *logs.read_examples(),
        *(logs.extend_randomly(text, rng) for text in prefixes),
    ]


def check_caption(checker, n, caption, contradiction_number):
    """The counts of deals are checked in test_explain.py."""
    row = checker.rows[n - 1]
    if row[1] == "Q":
        action_text = f"Player {row[0]} lays down set {row[2]}"
    else:
        reply = "gets it" if row[4] == "yes" else "is told no"
        action_text = f"Player {row[0]} asks player {row[2]} for {row[3]} and {reply}"
    assert caption.startswith(action_text)
    transfers = [
        transfer
        for transfers in checker.transfers.values()
        for transfer in transfers
        if transfer[0] <= n
    ]
    emptied_players = [
        player
        for player in oracle.PLAYERS
        if sum((giver == player) - (taker == player) for _, giver, taker in transfers) == 8
        and (n, player) in [transfer[:2] for transfer in transfers]
    ]
    rest = caption.removeprefix(action_text)
    if not contradiction_number or n < contradiction_number:
        assert extract_numbers("".join(re.findall(r"\(.*\)", rest))) == emptied_players
    elif n == contradiction_number:
        assert rest == ", and now no honest deal is left."
    elif cheaters := [player for player, action in sorted(checker.cheaters.items()) if action == n]:
        assert rest.endswith("certain to have cheated.")
        assert extract_numbers(rest) == cheaters
    else:
        assert rest == f", but no deal has been honest since action {contradiction_number}."


def check_explanation(text):
    log = PUZZLE.parse(text)
    explanation = PUZZLE.explain(log, PUZZLE.solve(log), {})
    checker = FactChecker(text)
    for sentence in re.split(r"(?<=\.) ", str(explanation["headline"])):
        checker.check_sentence(sentence)
    if report := explanation["figure"]["report"]:
        for proof in report["proofs"] + [later["proof"] for later in report["laterProofs"]]:
            for step in proof:
                checker.check_sentence(str(step["text"]))
    for n, caption in enumerate(explanation["captions"][1:], 1):
        check_caption(checker, n, str(caption), explanation["figure"]["contradictionNumber"])
    if checker.is_satisfiable(len(log), set()):
        cheaters = [p for p in oracle.PLAYERS if not checker.can_be_honest(p, len(log))]
        assert sorted(checker.cheaters) == cheaters
    return checker.used_checks


@pytest.mark.slow
def test_sentences_are_true_and_name_every_proven_cheater():
    used_checks = set()
    for text in build_corpus():
        try:
            used_checks |= check_explanation(text)
        except AssertionError as error:
            error.add_note(text)
            raise
    assert used_checks == {check for _, _, check in SENTENCE_CHECKS}


@pytest.mark.parametrize(
    ("text", "lang", "expected_text"),
    [
        (logs.EXPOSED_LATER, "en", "action 4 proves it. Later, action 5 exposes player 2."),
        (logs.EXPOSED_LATER, "en", "Up to action 4, 7C does not change hands"),
        (logs.EXPOSED_LATER, "ko", "5번 행동에서 플레이어 2의 부정행위가 드러납니다"),
        (
            SETS_OUT_OF_ORDER,
            "en",
            "actions 2, 3, 4, 5 and 6, player 1 asks in sets 7, 4, 8, 2 and 3",
        ),
    ],
)
def test_explanation_cites_correct_actions(text, lang, expected_text):
    assert expected_text in puzzlepad.explain("quartets", text, lang)
