"""Enumerates the short logs about one set, up to symmetry, and classifies their contradictions.

`python -m tests.unit.puzzles.quartets.short_logs` prints the package's short_lies.txt.
"""

from functools import reduce
from operator import and_
from typing import NamedTuple

from puzzlepad.puzzles.quartets.constraints import LogConstraints
from puzzlepad.puzzles.quartets.rules import NO, QUARTET, Action
from puzzlepad.puzzles.quartets.scene import replay_log
from puzzlepad.puzzles.quartets.solve import compute_mask_history
from tests.unit.puzzles.quartets.logs import list_valid_actions

MAX_LENGTH = 5


class ConflictSignature(NamedTuple):
    facts: frozenset = frozenset()
    question_count: int = 0
    has_denial: bool = False
    last_kind: str = ""
    last_claims: tuple = ()


def list_next_actions(log):
    """Lists next actions, numbering players and cards by first use. Set 2 only passes turns."""
    state = replay_log(log)
    next_player = max((action.target for action in log), default=0) + 1
    next_card = max((action.card for action in log if action.suit == 0), default=-1) + 1
    actions = list_valid_actions(state, range(min(next_card + 1, 4)), [0])
    if log and log[-1].suit == 0:
        actions += [
            Action(NO, state.turn, target, 4) for target in range(4) if target != state.turn
        ]
    return [
        action
        for action in actions
        if action.target <= next_player and state.is_possible_with_real_deck(action)
    ]


def enumerate_contradictions(max_length):
    """Yields the logs whose last action is their first contradiction, shortest first."""
    honest_logs = [[]]
    for _ in range(max_length):
        extended_logs = [[*log, action] for log in honest_logs for action in list_next_actions(log)]
        honest_logs = []
        for log in extended_logs:
            if not compute_mask_history(log)[-1][1][0]:
                yield log
            elif log[-1].kind != QUARTET:
                honest_logs.append(log)


def compute_signature(log):
    """Classifies `log` by its conflicting claims, the facts involved and its last action's kind.

    All logs with two conflicts share one signature: a program that misses one finds the other.
    """
    constraints = LogConstraints(log)
    claims = [claim for claim in constraints.claims if claim.suit == 0]

    def is_required(claim):
        return reduce(and_, (c.mask for c in claims if c is not claim), constraints.fact_masks[0])

    required = list(filter(is_required, claims))
    if reduce(and_, (claim.mask for claim in required), constraints.fact_masks[0]):
        return ConflictSignature()
    # With several claims, ignore the facts: the single-claim signatures already cover each of them.
    first, *others = required
    cards = [] if others else [first.card] if first.is_denial else range(4)
    facts = {classify_card_location(constraints, first, card) for card in cards}
    last = tuple(claim.is_denial for claim in required if claim.action == len(log))
    question_count = sum(not claim.is_denial for claim in required)
    return ConflictSignature(
        frozenset(facts), question_count, len(required) > question_count, log[-1].kind, last
    )


def classify_card_location(constraints, claim, card):
    """Returns the kind of transfer that proves who held `card` at the time of `claim`."""
    if transfer := constraints.get_last_transfer_before(card, claim.action):
        return "given away" if transfer.giver == claim.player else "taken"
    transfer = constraints.transfers[card][0]
    if transfer.giver == transfer.taker:
        return "laid later"
    return "received later" if transfer.taker == claim.player else "taken later"


def format_short_lies():
    """Formats a log per signature, shortest first, but with the log with most facts second."""
    logs_by_signature = {}
    for log in enumerate_contradictions(MAX_LENGTH):
        logs_by_signature.setdefault(compute_signature(log), log)
    most_facts = logs_by_signature.pop(
        max(logs_by_signature, key=lambda signature: len(signature.facts))
    )
    shortest, *rest = logs_by_signature.values()
    return "".join(" / ".join(map(str, log)) + "\n" for log in [shortest, most_facts, *rest])


if __name__ == "__main__":
    print(format_short_lies(), end="")
