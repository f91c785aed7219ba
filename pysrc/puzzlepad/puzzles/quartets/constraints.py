"""Converts a log to constraints on the initial deal, and finds a minimal conflicting subset.

A fact is a constraint that holds even if players lie: a card transfer, a quartet, or the hand size
of eight. A claim holds only if its player is honest: a question claims "I hold a card of this
suit", and a "no" claims "I do not hold this card".
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from puzzlepad.puzzles.quartets.rules import CARDS, NO, PLAYERS, QUARTET, SUITS, Log, get_suit_cards
from puzzlepad.puzzles.quartets.solve import DEALT_MASKS, FULL_MASK, has_valid_deal


class CardTransfer(NamedTuple):
    """A card publicly leaving the hand of `giver`. For a quartet, `taker` equals `giver`."""

    action: int
    giver: int
    taker: int


class Claim(NamedTuple):
    action: int
    player: int
    is_denial: bool  # True for a "no" about `card`; False for a question in its suit.
    card: int
    mask: int  # The suit's assignments that satisfy the claim, given the facts.

    @property
    def suit(self) -> int:
        return self.card // 4


class LogConstraints:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.transfers: list[list[CardTransfer]] = [[] for _ in CARDS]
        self.fact_masks = [FULL_MASK for _ in SUITS]
        # Maps 0, and each action that changes `fact_masks`, to their value after it.
        self._fact_mask_history = {0: tuple(self.fact_masks)}
        first_claims: dict[tuple[int, int, int], Claim] = {}
        for number, action in enumerate(log, 1):
            for claim in self._extract_claims(number):
                first_claims.setdefault((claim.player, claim.suit, claim.mask), claim)
            for card in action.revealed_cards:
                mask = self._get_holding_mask(action.target, card)
                if self.fact_masks[action.suit] & ~mask:
                    self.fact_masks[action.suit] &= mask
                    self._fact_mask_history[number] = tuple(self.fact_masks)
                self.transfers[card].append(CardTransfer(number, action.target, action.player))
        self._distinct_claims = list(first_claims.values())

    @property
    def claims(self) -> list[Claim]:
        """The distinct claims that the facts do not imply. A minimal conflict has no others."""
        return [
            claim for claim in self._distinct_claims if self.fact_masks[claim.suit] & ~claim.mask
        ]

    def truncate_after(self, action: int) -> "LogConstraints":
        """Returns the constraints of actions 1 to `action`, without processing the log again."""
        prefix = copy(self)
        prefix.log = self.log[:action]
        prefix.transfers = [
            card_transfers[
                : bisect_right(card_transfers, action, key=lambda transfer: transfer.action)
            ]
            for card_transfers in self.transfers
        ]
        prefix.fact_masks = list(
            self._fact_mask_history[max(n for n in self._fact_mask_history if n <= action)]
        )
        prefix._distinct_claims = [c for c in self._distinct_claims if c.action <= action]
        return prefix

    def compute_masks(self, claims: Iterable[Claim]) -> list[int]:
        """Returns each suit's mask of the assignments that satisfy the facts and `claims`."""
        masks = list(self.fact_masks)
        for claim in claims:
            masks[claim.suit] &= claim.mask
        return masks

    def is_satisfiable(self, claims: Iterable[Claim]) -> bool:
        return has_valid_deal(self.compute_masks(claims))

    def find_cheaters(self) -> list[int]:
        """Returns the players whose claims contradict the facts, or [] if the facts conflict."""
        if not self.is_satisfiable([]):
            return []
        return [
            player for player in PLAYERS if not self.is_satisfiable(self.get_player_claims(player))
        ]

    def find_exposing_action(self, cheater: int) -> int:
        """Returns the first action after which the claims of `cheater` contradict the facts."""

        def is_exposed(action: int) -> bool:
            prefix = self.truncate_after(action)
            return not prefix.is_satisfiable(prefix.get_player_claims(cheater))

        return bisect_left(range(len(self.log)), True, key=is_exposed)

    def get_player_claims(self, player: int) -> list[Claim]:
        return [claim for claim in self.claims if claim.player == player]

    def find_minimal_conflict(self, claims: Sequence[Claim]) -> list[Claim]:
        """Returns an unsatisfiable subset of `claims` from which no claim can be removed."""
        # Prefer a conflict within one suit, whose proof is simpler than one about hand sizes.
        last_suit = self.log[-1].suit
        if not self.compute_masks(claims)[last_suit]:
            claims = [claim for claim in claims if claim.suit == last_suit]
        # Greedy removal tends to drop the earliest claims, so take the better of two orders.
        weakest_first = sorted(
            claims, key=lambda claim: -self.compute_masks([claim])[claim.suit].bit_count()
        )
        smallest = min(
            self._remove_redundant_claims(weakest_first),
            self._remove_redundant_claims(claims),
            key=len,
        )
        return sorted(smallest)

    def get_last_transfer_before(self, card: int, action: int) -> CardTransfer | None:
        card_transfers = self.transfers[card]
        index = bisect_left(card_transfers, action, key=lambda transfer: transfer.action)
        return card_transfers[index - 1] if index else None

    def _remove_redundant_claims(self, claims: Sequence[Claim]) -> list[Claim]:
        required = list(claims)
        for claim in claims:
            rest = [other for other in required if other is not claim]
            if not self.is_satisfiable(rest):
                required = rest
        return required

    def _extract_claims(self, number: int) -> list[Claim]:
        kind, player, target, card = self.log[number - 1]
        if kind == QUARTET:
            return []
        a, b, c, d = (self._get_holding_mask(player, other) for other in get_suit_cards(card // 4))
        claims = [Claim(number, player, False, card, a | b | c | d)]
        if kind == NO:
            claims.append(
                Claim(number, target, True, card, FULL_MASK ^ self._get_holding_mask(target, card))
            )
        return claims

    def _get_holding_mask(self, player: int, card: int) -> int:
        """Returns the assignments under which `player` holds `card` after the transfers so far."""
        if card_transfers := self.transfers[card]:
            return FULL_MASK if card_transfers[-1].taker == player else 0
        return DEALT_MASKS[player][card % 4]
