"""A correct Quartets solution in a contestant's style, into which a test can insert a bug."""

_SOLUTION = """
import itertools, sys

def solve_log(lines):
    assignments = list(itertools.product(range(4), repeat=4))
    consistent = {}  # For each set seen so far: the assignments of its cards that fit the log.
    moved = {}
    for number, line in enumerate(lines, 1):
        x, verb, *rest = line.split()
        x, suit = int(x) - 1, rest[0] if verb == "Q" else rest[1][0]
        previous = remaining = consistent.get(suit, assignments)
        known = [moved.get((suit, k)) for k in range(4)]
        unmoved = [k for k in range(4) if known[k] is None]
        if verb == "Q":
            if any(holder not in (None, x) for holder in known):
                remaining = []
            for k in unmoved:
                remaining = [owners for owners in remaining if owners[k] == x]
        else:
            y, card, has = int(rest[0]) - 1, "ABCD".index(rest[1][1]), rest[2] == "yes"
            if x not in known:
                remaining = [owners for owners in remaining if x in [owners[k] for k in unmoved]]
            if known[card] is None:
                remaining = [owners for owners in remaining if (owners[card] == y) == has]
            elif (known[card] == y) != has:
                remaining = []
            if has:
                moved[suit, card] = x
        consistent[suit] = remaining
        if len(remaining) < len(previous) and not can_deal(consistent.values()):
            return f"no\\n{number}"
    return "yes"

def can_deal(sets):
    hands = 1  # Bit a + 13b + 169c + 2197d: the players can hold a, b, c and d of these cards.
    for assignments in sets:
        shifts = {WEIGHT[a] + WEIGHT[b] + WEIGHT[c] + WEIGHT[d] for a, b, c, d in assignments}
        previous, hands = hands, 0
        for shift in shifts:
            hands |= previous << shift
        hands &= VALID_HANDS
    return hands != 0

WEIGHT = [1, 13, 169, 2197]
VALID_HANDS = 1
for weight in WEIGHT:
    VALID_HANDS = sum(VALID_HANDS << weight * count for count in range(9))
text = sys.stdin.read()
"""


def make_correct_solution(before="", after=""):
    """`before` and `after` are code around the final `print`. They can read the input `text`."""
    return f"{_SOLUTION}\n{before}\nprint(solve_log(text.splitlines()[1:]))\n{after}\n"
