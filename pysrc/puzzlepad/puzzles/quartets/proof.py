"""Builds the certificates: an honest deal for "yes", and proofs of a contradiction for "no"."""

from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.quartets.constraints import Claim, LogConstraints
from puzzlepad.puzzles.quartets.deals import find_deal
from puzzlepad.puzzles.quartets.messages import get_card_names, make_message, to_one_based
from puzzlepad.puzzles.quartets.proof_steps import ProofStep, explain_conflict
from puzzlepad.puzzles.quartets.rules import CARDS, PLAYERS, Log
from puzzlepad.puzzles.quartets.solve import compute_mask_history


class ConflictProof(NamedTuple):
    claims: list[Claim]
    steps: list[ProofStep]  # The last step is the conclusion, which names the players.


class LaterProof(NamedTuple):
    """A proof that `player` cheated, completed by `action` after the first contradiction."""

    action: int
    player: int
    steps: list[ProofStep]


class ContradictionReport(NamedTuple):
    """The explanation of a `no` answer.

    `cheaters` and `proofs` use the log up to its first contradiction, and `later_proofs` use all of
    it. `proofs` has one entry per cheater, or a single entry if `cheaters` is empty.
    """

    headline: Message
    cheaters: list[int]
    proofs: list[ConflictProof]
    later_proofs: list[LaterProof]

    def list_steps(self) -> list[ProofStep]:
        steps = [step for proof in self.proofs for step in proof.steps]
        return steps + [step for proof in self.later_proofs for step in proof.steps]

    def list_messages(self) -> list[Message]:
        return [step.text for step in self.list_steps()]


def find_honest_deal(log: Log) -> list[int]:
    """Returns an initial deal under which nobody lies. `log` must have no contradiction."""
    return find_deal(compute_mask_history(log)[-1][1])


def describe_hands(deal: list[int]) -> list[Message]:
    hands = [[card for card in CARDS if deal[card] == player] for player in PLAYERS]
    return [
        make_message("hand", player=player + 1, cards=" ".join(get_card_names(hand)))
        for player, hand in enumerate(hands)
    ]


def build_report(log: Log, contradiction_number: int) -> ContradictionReport:
    """`contradiction_number` must be the result of `find_first_contradiction(log)`."""
    full_constraints = LogConstraints(log)
    constraints = full_constraints.truncate_after(contradiction_number)
    if cheaters := constraints.find_cheaters():
        headline = make_message("cheated", players=to_one_based(cheaters), k=contradiction_number)
        claim_groups = [constraints.get_player_claims(player) for player in cheaters]
    elif constraints.is_satisfiable([]):
        headline = make_message("someone_cheated", k=contradiction_number)
        claim_groups = [constraints.claims]
    else:
        headline = make_message("impossible", k=contradiction_number)
        claim_groups = [[]]
    later_cheaters = [
        player for player in full_constraints.find_cheaters() if player not in cheaters
    ]
    if later_proofs := sorted(
        _build_later_proof(full_constraints, player, contradiction_number)
        for player in later_cheaters
    ):
        exposures = [
            make_message("exposes", action=proof.action, player=proof.player + 1)
            for proof in later_proofs
        ]
        headline = make_message("with_later_cheaters", headline=headline, exposures=exposures)
    return ContradictionReport(
        headline,
        cheaters,
        [_build_proof(constraints, claims) for claims in claim_groups],
        later_proofs,
    )


def _build_later_proof(
    full_constraints: LogConstraints, player: int, contradiction_number: int
) -> LaterProof:
    action = full_constraints.find_exposing_action(player)
    constraints = full_constraints.truncate_after(action)
    introduction = ProofStep(
        make_message("proof.later", k=contradiction_number, action=action, player=player + 1),
        [action],
    )
    return LaterProof(
        action,
        player,
        [introduction, *_build_proof(constraints, constraints.get_player_claims(player)).steps],
    )


def _build_proof(constraints: LogConstraints, candidate_claims: list[Claim]) -> ConflictProof:
    claims = constraints.find_minimal_conflict(candidate_claims)
    players = sorted({claim.player for claim in claims})
    if not claims:
        key = "proof.conclusion_facts"
    elif len(players) > 1:
        key = "proof.conclusion_group"
    else:
        key = "proof.conclusion_claim" if len(claims) == 1 else "proof.conclusion_player"
    actions = sorted({claim.action for claim in claims})
    conclusion = make_message(
        key, players=to_one_based(players), n=len(claims), actions=actions, k=len(constraints.log)
    )
    return ConflictProof(
        claims, [*explain_conflict(constraints, claims), ProofStep(conclusion, actions)]
    )
