"""Checks that each asker can have a card of the set, but not that all of them can at once."""

import sys

VERDICT = "wrong"


def solve(text):
    dealt_to = {s + k: set("1234") for s in "12345678" for k in "ABCD"}
    taken_by = {}
    requirements = []  # (player, cards): the player must have been dealt one of the cards.
    for number, row in enumerate((line.split() for line in text.splitlines()[1:]), 1):
        x = row[0]
        if row[1] == "Q":
            assertions = [(row[2] + k, x, True) for k in "ABCD"]
        else:
            assertions = [(row[3], row[2], row[4] == "yes")]
            cards = [row[3][0] + k for k in "ABCD"]
            if x not in map(taken_by.get, cards):
                requirements.append((x, [card for card in cards if card not in taken_by]))
        for card, y, is_held in assertions:
            if card not in taken_by:
                dealt_to[card] = {p for p in dealt_to[card] if (p == y) == is_held}
            elif (taken_by[card] == y) != is_held:
                dealt_to[card] = set()
            if is_held:
                taken_by[card] = x
        is_satisfied = all(any(p in dealt_to[card] for card in cards) for p, cards in requirements)
        if not is_satisfied or not all(dealt_to.values()):
            return f"no\n{number}\n"
    return "yes\n"


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
