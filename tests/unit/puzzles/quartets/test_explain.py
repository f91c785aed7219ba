"""Verifies the figures and texts of explanations against the oracle."""

import re
from functools import cache

import pytest

import puzzlepad
from puzzlepad.core.messages import LANGUAGES, load_templates
from puzzlepad.puzzles.quartets import PUZZLE
from tests.unit.puzzles.quartets import logs, oracle

INITIAL_DEAL_COUNT = 99_561_092_450_391_000


def explain_input(text, output=None):
    log = PUZZLE.parse(text)
    return PUZZLE.explain(log, PUZZLE.solve(log) if output is None else output, {})


@cache
def build_corpus():
    handwritten = [
        logs.EXPOSED_LATER,
        logs.ASKS_AGAIN,
        logs.THREE_CHEATERS,
        logs.NINE_CARDS_REVEALED,
        logs.TRANSFERRED_TWICE,
    ]
    texts = [
        *logs.read_examples(),
        *handwritten,
        *logs.generate_inputs([14]),
        *map(logs.generate_constrained_input, range(30)),
    ]
    return [(text, explain_input(text)["figure"]) for text in texts]


def list_reports():
    """Lists (rows up to the contradiction, report) for each corpus input whose answer is `no`."""
    return [
        (oracle.parse_rows(text)[: figure["contradictionNumber"]], figure["report"])
        for text, figure in build_corpus()
        if figure["contradictionNumber"]
    ]


def is_satisfiable(rows, claims):
    return oracle.count_deals(oracle.filter_states(rows, set(claims)).values()) > 0


def decode_board(figure, step):
    """Returns the deal count at `step`, and the counts for each card and current holder."""
    distribution_index, state_index = figure["steps"][step]
    distribution, codes = (
        figure["distributions"][distribution_index],
        figure["states"][state_index].split()[2],
    )
    deals = int(distribution["deals"])
    counts = []
    for code, row in zip(codes, distribution["cards"], strict=True):
        holder = row if code == "0" else "1234abcd".index(code) % 4 + 1
        is_certain = isinstance(holder, int)
        counts.append(
            [deals * (p == holder) for p in (1, 2, 3, 4)] if is_certain else [*map(int, row)]
        )
    return deals, counts


def test_deal_is_honest_before_contradiction():
    for text, figure in build_corpus():
        rows = oracle.parse_rows(text)[
            : figure["contradictionNumber"] - 1 if figure["contradictionNumber"] else None
        ]
        assert len(figure["steps"]) == len(rows) + 1
        assert oracle.is_honest_deal(figure["deal"], rows), text


def test_deal_counts_match_oracle():
    for index, (text, figure) in enumerate(build_corpus()[::2]):
        step = len(figure["steps"]) // (1 + index % 2) - 1
        states = oracle.filter_states(oracle.parse_rows(text)[:step])
        assert decode_board(figure, step) == (
            oracle.count_deals(states.values()),
            oracle.count_current_holders(states),
        )


def test_card_probabilities_sum_to_hand_sizes():
    for _, figure in build_corpus():
        for step, (_, state_index) in enumerate(figure["steps"]):
            _, hands, codes = figure["states"][state_index].split()
            deals, counts = decode_board(figure, step)
            in_play = [row for row, code in zip(counts, codes, strict=True) if code.isdigit()]
            expected = [sum(row[player] for row in in_play) for player in range(4)]
            assert expected == [deals * int(size) for size in hands.split(",")]


def test_board_turn_matches_next_action():
    for text, figure in build_corpus():
        turns = [figure["states"][state_index][0] for _, state_index in figure["steps"]]
        assert all(
            turn == row[0] for turn, row in zip(turns, oracle.parse_rows(text), strict=False)
        )


def test_proof_claims_are_a_minimal_conflict():
    for rows, report in list_reports():
        claims = [(claim["action"], claim["player"]) for claim in report["claims"]]
        claims_by_cheater = [
            [claim for claim in claims if claim[1] == p] for p in report["cheaters"]
        ]
        for proof in claims_by_cheater or [claims]:
            assert not is_satisfiable(rows, proof), rows
            assert all(is_satisfiable(rows, set(proof) - {dropped}) for dropped in proof), rows


def test_cheaters_are_players_with_unsatisfiable_claims():
    for rows, report in list_reports():
        claims_by_player = {p: [(n, p) for n in range(1, len(rows) + 1)] for p in oracle.PLAYERS}
        cheaters = (
            [p for p in claims_by_player if not is_satisfiable(rows, claims_by_player[p])]
            if is_satisfiable(rows, [])
            else []
        )
        assert report["cheaters"] == cheaters, rows


def test_proof_cites_every_claim_and_exceeds_limit_by_one():
    for rows, report in list_reports():
        steps = [step for proof in report["proofs"] for step in proof[:-1]]
        cited = {action for step in steps for action in step["actions"]}
        assert {claim["action"] for claim in report["claims"]} <= cited, rows
        for step in steps:
            if report["claims"] and step["text"].key == "quartets.proof.overfull":
                assert step["text"].args["total"] == step["text"].args["limit"] + 1, rows


@pytest.mark.parametrize("lang", LANGUAGES)
def test_corpus_covers_every_proof_message(lang):
    explanations = "".join(puzzlepad.explain("quartets", text, lang) for text, _ in build_corpus())
    for key, template in load_templates("quartets", lang).items():
        if key.startswith("proof."):
            fixed_parts = filter(None, re.split("{.*?}", template))
            assert re.search(".*?".join(map(re.escape, fixed_parts)), explanations), key


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (PUZZLE.read_example("one-card-for-two"), "at least one of players 1 and 4 lied"),
        (PUZZLE.read_example("ninth-card"), "the eight-card limit allows only 8"),
        (logs.NINE_CARDS_REVEALED, "so it accuses nobody"),
        (logs.THREE_CHEATERS, "Players 1, 2 and 3 cheated, and action 3 proves it."),
        (logs.ASKS_AGAIN, "without 2B (given away in action 4), so was dealt another"),
        (logs.TRANSFERRED_TWICE, "so it accuses nobody"),
    ],
)
def test_explanation_names_only_proven_cheaters(text, expected_text):
    assert expected_text in puzzlepad.explain("quartets", text)


def test_explanation_prints_counts_without_separators():
    text = PUZZLE.read_example("honest-table")
    deal_count = oracle.count_deals(oracle.filter_states(oracle.parse_rows(text)).values())
    assert f"Of the {INITIAL_DEAL_COUNT} first deals, exactly {deal_count} " in puzzlepad.explain(
        "quartets", text
    )


@pytest.mark.parametrize(
    ("output", "opens_at", "early_number"),
    [("no 5", 0, None), ("no 2", 2, 2), ("no 6", 5, None), ("yes", 5, None), ("?", 5, None)],
)
def test_replay_opens_at_first_error(output, opens_at, early_number):
    text = PUZZLE.read_example("given-away").replace("5", "6", 1) + "2 A 3 1A no\n"
    explanation = explain_input(text, output)
    assert (explanation["opens_at"], explanation["figure"]["earlyNumber"]) == (
        opens_at,
        early_number,
    )
    assert len(explanation["captions"]) == 7


def test_long_log_steps_share_distributions():
    figure = explain_input(puzzlepad.generate("quartets", "honest", PUZZLE.max_size))["figure"]
    assert len(figure["steps"]) == PUZZLE.max_size + 1
    assert len(figure["distributions"]) < 200
