"""Quartets in O(n): for each set, track the initial deals under which nobody has lied yet.

A set ("suit") has four cards, and each was dealt to one of four players: 256 ways, or assignments.
A mask is a 256-bit integer with one bit per assignment, so "and", "or" and "not" are &, | and ~.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import product

from puzzlepad.puzzles.quartets.rules import CARDS, HAND_SIZE, NO, PLAYERS, QUARTET, SUITS, Log

ASSIGNMENTS = list(product(PLAYERS, repeat=4))  # ASSIGNMENTS[bit][k]: who was dealt card k.
FULL_MASK = (1 << len(ASSIGNMENTS)) - 1

# A card dealt to player p weighs 9^p. The 32 cards weigh 8888 in base 9 only if everyone has
# eight, because a carry would leave the digits adding up to less than 32.
TARGET_WEIGHT = sum(HAND_SIZE * 9**player for player in PLAYERS)

DEALT_MASKS = [[0] * 4 for _ in PLAYERS]  # [p][k]: the assignments that deal card k to p.
WEIGHT_MASKS: dict[int, int] = {}  # [w]: the assignments whose four cards weigh w.
for bit, assignment in enumerate(ASSIGNMENTS):
    for k, owner in enumerate(assignment):
        DEALT_MASKS[owner][k] |= 1 << bit
    total = sum(9**owner for owner in assignment)
    WEIGHT_MASKS[total] = WEIGHT_MASKS.get(total, 0) | 1 << bit


def solve(log: Log) -> str:
    number = find_first_contradiction(log)
    return "yes\n" if number is None else f"no\n{number}\n"


def find_first_contradiction(log: Log) -> int | None:
    """Masks only lose bits, so bisection finds the first action that leaves no valid deal."""
    history = compute_mask_history(log)
    if has_valid_deal(history[-1][1]):
        return None
    index = bisect_left(history, True, key=lambda entry: not has_valid_deal(entry[1]))
    return history[index][0]


def compute_mask_history(log: Log) -> list[tuple[int, Sequence[int]]]:
    """Returns (action number, each suit's mask) for action 0 and whenever a mask changes."""
    masks = [FULL_MASK for _ in SUITS]
    history: list[tuple[int, Sequence[int]]] = [(0, tuple(masks))]
    # holds[p][card]: the assignments under which player p holds the card now.
    holds = [[DEALT_MASKS[player][card % 4] for card in CARDS] for player in PLAYERS]
    for number, (kind, player, target, card) in enumerate(log, 1):
        suit = card // 4
        a, b, c, d = holds[player][4 * suit : 4 * suit + 4]
        if kind == QUARTET:
            allowed = a & b & c & d
        elif kind == NO:
            allowed = (a | b | c | d) & ~holds[target][card]
        else:
            allowed = (a | b | c | d) & holds[target][card]
            holds[player][card] |= holds[target][card]
            holds[target][card] = 0
        if masks[suit] & ~allowed:
            masks[suit] &= allowed
            history.append((number, tuple(masks)))
    return history


def has_valid_deal(masks: Sequence[int]) -> bool:
    """Whether one assignment per mask gives everyone eight cards: a subset sum over weights."""
    remainders = 1 << TARGET_WEIGHT
    for mask in masks:
        remainders = add_suit(remainders, mask)
    return bool(remainders & 1)


def add_suit(remainders: int, mask: int) -> int:
    """Bit w of `remainders` means that the suits added so far can weigh TARGET_WEIGHT - w."""
    new_remainders = 0
    for weight, weight_mask in WEIGHT_MASKS.items():
        if mask & weight_mask:
            new_remainders |= remainders >> weight
    return new_remainders
