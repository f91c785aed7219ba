"""Finds one initial deal that satisfies each suit's mask, and counts all such deals exactly.

Counting is the solver's subset sum with a counter instead of each bit. The counters are packed into
one big integer, so adding a suit still takes a few dozen shifts.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from puzzlepad.puzzles.quartets.rules import PLAYERS, SUITS
from puzzlepad.puzzles.quartets.solve import (
    ASSIGNMENTS,
    DEALT_MASKS,
    TARGET_WEIGHT,
    WEIGHT_MASKS,
    add_suit,
)

_COUNTER_BITS = 64  # Wider than any count of deals.


class DealCounts(NamedTuple):
    total: int
    by_card: list[list[int]]  # [card][p]: the number of deals that give the card to player p.


class _WeightTerm(NamedTuple):
    """The assignments in a suit's mask that have the same weight."""

    # Every power of 9 is 1 modulo 8, so weights are 8 apart. The index is (weight - 4) / 8.
    weight_index: int
    assignment_count: int
    packed_counts: int  # Field 4k + p counts the assignments that deal card k to player p.


def find_deal(masks: Sequence[int]) -> list[int]:
    """Returns each card's initial holder, by backtracking through the subset sum over `masks`."""
    remainders = list(accumulate(masks, add_suit, initial=1 << TARGET_WEIGHT))
    deal: list[int] = []
    remainder = 0
    for suit in reversed(SUITS):
        options = [
            (weight, mask)
            for weight, weight_mask in WEIGHT_MASKS.items()
            if (mask := weight_mask & masks[suit]) and remainders[suit] >> (remainder + weight) & 1
        ]
        # Prefer the weight with the most assignments, so that the deal looks shuffled.
        weight, mask = max(options, key=lambda option: option[1].bit_count())
        deal[:0] = ASSIGNMENTS[mask.bit_length() - 1]
        remainder += weight
    return deal


def count_deals(masks: Sequence[int]) -> DealCounts:
    suits = [_compute_weight_terms(mask) for mask in masks]
    width = prod(mask.bit_count() for mask in masks).bit_length()
    counter_mask = (1 << width) - 1
    target_index = (TARGET_WEIGHT - 4 * len(SUITS)) // 8
    by_card = []
    for terms, other_suits in zip(
        suits, _exclude_each_suit(suits, 1 << target_index * width, width), strict=True
    ):
        packed_counts = sum(
            term.packed_counts * (other_suits >> term.weight_index * width & counter_mask)
            for term in terms
        )
        fields = [
            packed_counts >> _COUNTER_BITS * field & (1 << _COUNTER_BITS) - 1 for field in range(16)
        ]
        by_card += [fields[4 * k : 4 * k + 4] for k in range(4)]
    return DealCounts(sum(by_card[0]), by_card)


def _exclude_each_suit(
    suits: Sequence[Sequence[_WeightTerm]], remainders: int, width: int
) -> Iterator[int]:
    """Yields, for each of `suits`, `remainders` after adding all the other suits.

    `width` is the number of bits per counter. Divide and conquer shares most of the additions.
    """
    max_index = sum(terms[-1].weight_index for terms in suits)
    remainders &= (1 << (max_index + 1) * width) - 1
    if len(suits) == 1:
        yield remainders
        return
    left, right = suits[: len(suits) // 2], suits[len(suits) // 2 :]
    for half, others in (left, right), (right, left):
        new_remainders = remainders
        for terms in others:
            new_remainders = sum(
                (new_remainders >> index * width) * count for index, count, _ in terms
            )
        yield from _exclude_each_suit(half, new_remainders, width)


@lru_cache(maxsize=64)
def _compute_weight_terms(mask: int) -> Sequence[_WeightTerm]:
    terms = []
    for weight, weight_mask in sorted(WEIGHT_MASKS.items()):
        if term_mask := mask & weight_mask:
            packed_counts = sum(
                (term_mask & DEALT_MASKS[player][k]).bit_count() << _COUNTER_BITS * (4 * k + player)
                for k in range(4)
                for player in PLAYERS
            )
            terms.append(_WeightTerm((weight - 4) // 8, term_mask.bit_count(), packed_counts))
    return terms
