"""Builds the figure, with a board for each action, and the text that explains the answer."""

from collections.abc import Sequence
from itertools import groupby

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.explanation import Explanation, ViewOptions
from puzzlepad.puzzles.quartets.check import analyze_output
from puzzlepad.puzzles.quartets.deals import count_deals
from puzzlepad.puzzles.quartets.messages import describe_action, make_message, to_one_based
from puzzlepad.puzzles.quartets.proof import (
    ContradictionReport,
    build_report,
    describe_hands,
    find_honest_deal,
)
from puzzlepad.puzzles.quartets.rules import CARD_NAMES, Action, Log, PublicState, get_suit_cards
from puzzlepad.puzzles.quartets.scene import serialize_action
from puzzlepad.puzzles.quartets.solve import compute_mask_history, find_first_contradiction


def explain(log: Log, output: str, options: ViewOptions) -> Explanation:
    analysis = analyze_output(log, output)
    contradiction_number = analysis.contradiction_number
    honest_log = log[: contradiction_number - 1] if contradiction_number else log
    report = build_report(log, contradiction_number) if contradiction_number else None
    history = _BoardHistory(honest_log)
    captions = history.captions
    if contradiction_number:
        captions.append(
            make_message(
                "step.contradiction", action=describe_action(log[contradiction_number - 1])
            )
        )
        captions += [
            make_message(
                "step.after_contradiction", action=describe_action(action), k=contradiction_number
            )
            for action in log[contradiction_number:]
        ]
    for number, proofs in groupby(
        report.later_proofs if report else [], key=lambda proof: proof.action
    ):
        players = [proof.player + 1 for proof in proofs]
        captions[number] = make_message(
            "step.exposes", action=describe_action(log[number - 1]), players=players
        )
    if analysis.early_number:
        captions[analysis.early_number] = make_message(
            "step.early_output", action=describe_action(log[analysis.early_number - 1])
        )
    answer = report.headline if report else make_message("no_contradiction")
    first_error_step = analysis.early_number or contradiction_number or len(log)
    return {
        "headline": answer if analysis.verdict.accepted else analysis.verdict.reason,
        "captions": captions,
        "opens_at": 0 if analysis.verdict.accepted else first_error_step,
        "figure": {
            "cards": CARD_NAMES,
            "log": [serialize_action(action) for action in log],
            "distributions": history.distributions,
            "states": list(history.states),
            "steps": history.steps,
            "deal": to_one_based(find_honest_deal(honest_log)),
            "contradictionNumber": contradiction_number,
            "earlyNumber": analysis.early_number,
            "report": report and _serialize_report(report),
        },
    }


def narrate(log: Log) -> list[Message]:
    contradiction_number = find_first_contradiction(log)
    honest_log = log[: contradiction_number - 1] if contradiction_number else log
    history = compute_mask_history(honest_log)
    initial_count, remaining_count = (count_deals(history[index][1]).total for index in (0, -1))
    if contradiction_number is None:
        count_message = make_message("count_yes", start=initial_count, deals=remaining_count)
        return [
            make_message("no_contradiction"),
            count_message,
            *describe_hands(find_honest_deal(log)),
        ]
    report = build_report(log, contradiction_number)
    count_message = make_message(
        "count_no",
        start=initial_count,
        deals=remaining_count,
        k=contradiction_number,
        row=str(log[contradiction_number - 1]),
    )
    return [
        report.headline,
        count_message,
        make_message("view.assumptions"),
        *report.list_messages(),
    ]


class _BoardHistory:
    """The board after each action of `log`.

    Each of `steps` is an index into `distributions` and an index into `states`. The deal count
    changes at most a few hundred times in any log, so steps share distributions.
    """

    def __init__(self, log: Log) -> None:
        masks_by_action = dict(compute_mask_history(log))
        state = PublicState()
        counts = count_deals(masks_by_action[0])
        self.distributions = [_serialize_counts(*counts)]
        self.states = {_serialize_state(state): 0}
        self.steps = [(0, 0)]
        self.captions = [make_message("step.start")]
        for number, action in enumerate(log, 1):
            state.apply_action(action)
            previous_count = counts.total
            if number in masks_by_action:
                counts = count_deals(masks_by_action[number])
            if counts.total < previous_count:
                self.distributions.append(_serialize_counts(*counts))
            state_index = self.states.setdefault(_serialize_state(state), len(self.states))
            self.steps.append((len(self.distributions) - 1, state_index))
            self.captions.append(_make_caption(action, state, previous_count, counts.total))


def _serialize_counts(total: int, by_card: Sequence[list[int]]) -> dict[str, object]:
    """Serializes each card as its initial holder if certain, or else as a deal count per player.

    Counts are strings because they can exceed 2^53, the limit of exact JavaScript integers.
    """
    cards = [row.index(total) + 1 if total in row else list(map(str, row)) for row in by_card]
    return {"deals": str(total), "cards": cards}


def _serialize_state(state: PublicState) -> str:
    """Serializes the turn, the hand sizes and one code per card.

    A code is 1-4 for the player who holds the card, a-d for who laid it down, or 0 if unrevealed.
    """
    codes = ["0" if holder is None else "1234"[holder] for holder in state.known_holders]
    for suit in state.removed_suits:
        for card in get_suit_cards(suit):
            codes[card] = "abcd"[int(codes[card]) - 1]
    turn = 0 if state.is_over else state.turn + 1
    return f"{turn} {','.join(map(str, state.hand_sizes))} {''.join(codes)}"


def _make_caption(
    action: Action, state: PublicState, previous_count: int, deal_count: int
) -> Message:
    description = describe_action(action)
    if not state.hand_sizes[action.target]:
        description = make_message("step.leaves", action=description, player=action.target + 1)
    if deal_count == previous_count:
        return make_message("step.count_unchanged", action=description)
    return make_message(
        "step.count_reduced" if deal_count > 1 else "step.single_deal",
        action=description,
        deals=deal_count,
    )


def _serialize_report(report: ContradictionReport) -> dict[str, object]:
    claims = [
        {
            "action": claim.action,
            "player": claim.player + 1,
            "isDenial": claim.is_denial,
            "cards": [claim.card] if claim.is_denial else list(get_suit_cards(claim.suit)),
        }
        for proof in report.proofs
        for claim in proof.claims
    ]
    return {
        "cheaters": to_one_based(report.cheaters),
        "claims": claims,
        "proofs": [[step._asdict() for step in proof.steps] for proof in report.proofs],
        "laterProofs": [
            {"action": action, "player": player + 1, "proof": [step._asdict() for step in steps]}
            for action, player, steps in report.later_proofs
        ],
    }
