"""Explains a contradiction as a list of proof steps.

An honest deal is a matching of 32 cards to 32 slots in the hands, so by Hall's theorem there are
only three reasons for none to exist: a card that nobody can hold, players who need more cards of a
suit than remain for them, or an overfull group, whose players need more than eight cards each.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.quartets.constraints import CardTransfer, Claim, LogConstraints
from puzzlepad.puzzles.quartets.messages import get_card_names, make_message, to_one_based
from puzzlepad.puzzles.quartets.rules import (
    CARD_NAMES,
    CARDS,
    HAND_SIZE,
    PLAYERS,
    get_suit_cards,
)
from puzzlepad.puzzles.quartets.solve import ASSIGNMENTS, WEIGHT_MASKS


class ProofStep(NamedTuple):
    """A step of a proof, with the action numbers and cards that the view highlights for it."""

    text: Message
    actions: Sequence[int] = ()
    cards: Sequence[int] = ()


def explain_conflict(constraints: LogConstraints, claims: Sequence[Claim]) -> list[ProofStep]:
    """Explains why no deal satisfies `claims`, which must be a minimal conflicting subset."""
    masks = constraints.compute_masks(claims)
    if all(masks):
        return list(
            _explain_overfull_group(constraints, claims, _find_smallest_overfull_group(masks))
        )
    if not claims:
        return [_explain_duplicate_card(constraints)]
    if not all(claim.is_denial for claim in claims):
        return list(_explain_too_few_cards(constraints, claims))
    return list(
        _explain_false_denial(constraints, claims[0])
        if len(claims) == 1
        else _explain_card_denied_by_all(claims)
    )


def _explain_duplicate_card(constraints: LogConstraints) -> ProofStep:
    number, action = len(constraints.log), constraints.log[-1]
    card, transfer = next(
        (card, transfer)
        for card in action.revealed_cards
        if (transfer := constraints.get_last_transfer_before(card, number))
        and transfer.taker != action.target
    )
    text = make_message(
        "proof.duplicate_card",
        card=CARD_NAMES[card],
        holder=transfer.taker + 1,
        since=transfer.action,
        player=action.target + 1,
        action=number,
    )
    return ProofStep(text, [transfer.action, number], [card])


def _explain_false_denial(constraints: LogConstraints, claim: Claim) -> Iterator[ProofStep]:
    yield _describe_denial(claim)
    if transfer := constraints.get_last_transfer_before(claim.card, claim.action):
        key = "proof.had_taken"
    else:
        transfer = constraints.transfers[claim.card][0]
        key = "proof.lays_later" if transfer.giver == transfer.taker else "proof.gives_later"
    name = CARD_NAMES[claim.card]
    text = make_message(
        key, player=claim.player + 1, card=name, action=transfer.action, denial=claim.action
    )
    yield ProofStep(text, [transfer.action], [claim.card])


def _explain_card_denied_by_all(claims: Sequence[Claim]) -> Iterator[ProofStep]:
    yield from map(_describe_denial, claims)
    card = claims[0].card
    text = make_message("proof.denied_by_all", card=CARD_NAMES[card], action=claims[-1].action)
    yield ProofStep(text, cards=[card])


def _describe_denial(claim: Claim) -> ProofStep:
    name = CARD_NAMES[claim.card]
    text = make_message("proof.denies", action=claim.action, player=claim.player + 1, card=name)
    return ProofStep(text, [claim.action], [claim.card])


def _explain_too_few_cards(
    constraints: LogConstraints, claims: Sequence[Claim]
) -> Iterator[ProofStep]:
    questions = [claim for claim in claims if not claim.is_denial]
    suit_cards = list(get_suit_cards(questions[0].suit))
    all_remaining: set[int] = set()
    for claim in questions:
        reasons, cited_actions, remaining = _exclude_cards(constraints, claim, suit_cards, claims)
        key = "proof.asks" if remaining else "proof.asks_none"
        options = make_message(
            "proof.only" if len(remaining) == 1 else "proof.one_of", cards=get_card_names(remaining)
        )
        yield ProofStep(
            _make_claim_message(key, claim, reasons=reasons, left=options),
            cited_actions,
            suit_cards,
        )
        all_remaining.update(remaining)
    if remaining := sorted(all_remaining):
        players = to_one_based(sorted(claim.player for claim in questions))
        text = make_message("proof.too_few", players=players, cards=get_card_names(remaining))
        yield ProofStep(text, [claim.action for claim in questions], remaining)


def _make_claim_message(key: str, claim: Claim, **args: object) -> Message:
    return make_message(
        key, action=claim.action, player=claim.player + 1, suit=claim.suit + 1, **args
    )


def _exclude_cards(
    constraints: LogConstraints, claim: Claim, cards: Sequence[int], claims: Sequence[Claim]
) -> tuple[list[Message], list[int], list[int]]:
    """Excludes those of `cards` that `claim.player` cannot have held at `claim.action`.

    Returns the reasons, the action numbers that they cite, and the remaining cards.
    """
    remaining = []
    excluded: dict[tuple[str, int, int], list[int]] = {}
    for card in cards:
        if reason := _find_exclusion_reason(constraints, claim, card, claims):
            excluded.setdefault(reason, []).append(card)
        else:
            remaining.append(card)
    reasons = [
        make_message(key, cards=get_card_names(reason_cards), player=player + 1, action=action)
        for (key, player, action), reason_cards in excluded.items()
    ]
    return reasons, sorted({claim.action, *(action for _, _, action in excluded)}), remaining


def _find_exclusion_reason(
    constraints: LogConstraints, claim: Claim, card: int, claims: Sequence[Claim]
) -> tuple[str, int, int] | None:
    """Returns why `claim.player` did not hold `card` at `claim.action`, or None if they may have.

    The reason is a tuple of a message key, a player and an action number.
    """
    if transfer := constraints.get_last_transfer_before(card, claim.action):
        if transfer.giver == claim.player:
            return "proof.given_away", claim.player, transfer.action
        return "proof.taken_by", transfer.taker, transfer.action
    if transfer := _get_first_transfer(constraints, card):
        key = "proof.laid_by" if transfer.giver == transfer.taker else "proof.given_by"
        return key, transfer.giver, transfer.action
    for denial in claims:
        if denial.is_denial and (denial.player, denial.card) == (claim.player, card):
            return "proof.denied_by", claim.player, denial.action
    return None


def _get_first_transfer(constraints: LogConstraints, card: int) -> CardTransfer | None:
    return next(iter(constraints.transfers[card]), None)


def _find_smallest_overfull_group(masks: Sequence[int]) -> Sequence[int]:
    # One assignment per weight suffices: equal weights deal equal counts to each player.
    assignments_by_suit = [
        [
            ASSIGNMENTS[weight_mask.bit_length() - 1]
            for weight_mask in WEIGHT_MASKS.values()
            if weight_mask & mask
        ]
        for mask in masks
    ]

    def count_min_cards(group: Sequence[int]) -> int:
        return sum(
            min(sum(map(assignment.count, group)) for assignment in assignments)
            for assignments in assignments_by_suit
        )

    groups = (group for size in (1, 2, 3) for group in combinations(PLAYERS, size))
    return next(group for group in groups if count_min_cards(group) > HAND_SIZE * len(group))


def _explain_overfull_group(
    constraints: LogConstraints, claims: Sequence[Claim], group: Sequence[int]
) -> Iterator[ProofStep]:
    """Counts the cards that `group` must have been dealt, up to a total that exceeds its limit."""
    group_arguments = {
        "players": to_one_based(group),
        "others": to_one_based([player for player in PLAYERS if player not in group]),
        "limit": HAND_SIZE * len(group),
    }
    yield ProofStep(make_message(f"proof.group_of_{len(group)}", **group_arguments))
    counted_cards: list[int] = []
    for player in group:
        if cards_by_action := _group_first_revealed_cards(constraints, player):
            cards = [card for action_cards in cards_by_action.values() for card in action_cards]
            counted_cards += cards
            items = [
                _format_citation(action_cards, [action])
                for action, action_cards in cards_by_action.items()
            ]
            text = make_message(
                "proof.revealed_cards",
                player=player + 1,
                items=items,
                n=len(cards),
                total=len(counted_cards),
            )
            yield ProofStep(text, list(cards_by_action), cards)
    if denials := [claim for claim in claims if claim.is_denial and claim.player not in group]:
        cards = list(dict.fromkeys(claim.card for claim in denials))
        counted_cards += cards
        # The message lists the denying players in order, so sort their actions by player too.
        by_player = sorted(denials, key=lambda claim: claim.player)
        items = [
            _format_citation([card], [c.action for c in by_player if c.card == card])
            for card in cards
        ]
        key = "proof.forced" if len(group) < 3 else "proof.forced_by_one"
        text = make_message(key, items=items, total=len(counted_cards), **group_arguments)
        yield ProofStep(text, [claim.action for claim in denials], cards)
    questions = [claim for claim in claims if not claim.is_denial]
    if questions:
        yield ProofStep(
            make_message("proof.questions_introduction"), [claim.action for claim in questions]
        )
        yield from _count_implied_cards(constraints, questions, counted_cards, claims)
    yield ProofStep(
        make_message("proof.overfull", total=len(counted_cards) + len(questions), **group_arguments)
    )


def _count_implied_cards(
    constraints: LogConstraints,
    questions: Sequence[Claim],
    counted_cards: Sequence[int],
    claims: Sequence[Claim],
) -> Iterator[ProofStep]:
    """Yields steps that add one dealt card to the count for each of `questions`.

    None of `counted_cards` can satisfy a question, or `claims` would not be minimal.
    """
    total = len(counted_cards)
    counted_suits = {card // 4 for card in counted_cards}
    for player in PLAYERS:
        if new_suit_claims := [
            c for c in questions if c.player == player and c.suit not in counted_suits
        ]:
            total += len(new_suit_claims)
            suits, actions = [c.suit for c in new_suit_claims], [c.action for c in new_suit_claims]
            arguments = {"suits": to_one_based(suits), "actions": actions, "total": total}
            cards = [card for suit in suits for card in get_suit_cards(suit)]
            yield ProofStep(
                make_message("proof.asks_in_new_set", player=player + 1, **arguments),
                actions,
                cards,
            )
    for claim in questions:
        if claim.suit in counted_suits:
            total += 1
            suit_cards = list(get_suit_cards(claim.suit))
            reasons, cited_actions, _ = _exclude_cards(
                constraints, claim, [c for c in suit_cards if c in counted_cards], claims
            )
            yield ProofStep(
                _make_claim_message(
                    "proof.asks_in_counted_set", claim, reasons=reasons, total=total
                ),
                cited_actions,
                suit_cards,
            )


def _group_first_revealed_cards(constraints: LogConstraints, player: int) -> dict[int, list[int]]:
    """Maps action numbers, ascending, to the cards that they first reveal in `player`'s hand."""
    cards_by_action: dict[int, list[int]] = {}
    for card in CARDS:
        if (transfer := _get_first_transfer(constraints, card)) and transfer.giver == player:
            cards_by_action.setdefault(transfer.action, []).append(card)
    return dict(sorted(cards_by_action.items()))


def _format_citation(cards: Sequence[int], actions: Sequence[int]) -> Message:
    """Formats `cards`, which share a suit, followed by the `actions` that are evidence for them."""
    if len(cards) == 4:
        return make_message("proof.cited_set", suit=cards[0] // 4 + 1, actions=actions)
    return make_message("proof.cited", cards=get_card_names(cards), actions=actions)
