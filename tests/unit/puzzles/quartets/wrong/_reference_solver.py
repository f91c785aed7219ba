"""A correct solution in small methods. Most wrong programs here override one with a bug."""

from functools import cache
from itertools import combinations, product

PLAYERS = (1, 2, 3, 4)
INITIAL_STATES = [(dealt, dealt) for dealt in product(PLAYERS, repeat=4)]


@cache
def count_min_cards(deals, groups):
    distributions = {tuple(sorted(dealt)) for dealt in deals}
    return [min(sum(map(split.count, group)) for split in distributions) for group in groups]


class ReferenceSolver:
    """A set's state is a pair: the initial holder and the current holder of each of its cards."""

    # A deal exists if no group of players must be dealt more than eight cards each.
    groups = tuple(group for size in (1, 2, 3) for group in combinations(PLAYERS, size))

    def solve(self, text):
        rows = [line.split() for line in text.splitlines()[1:]]
        self.states = dict.fromkeys("12345678", INITIAL_STATES)
        self.min_counts = {s: [0] * len(self.groups) for s in self.states}
        for number, row in enumerate(rows, 1):
            self.apply_row(row)
            if not all(self.states.values()) or not self.has_valid_hand_sizes(row):
                return f"no\n{number}\n"
        return "yes\n"

    def apply_row(self, row):
        x = int(row[0])
        if row[1] == "Q":
            suit = row[2]
            remaining = [state for state in self.states[suit] if self.can_lay_down(state, x)]
        else:
            y, suit, k, is_transfer = (
                int(row[2]),
                row[3][0],
                "ABCD".index(row[3][1]),
                row[4] == "yes",
            )
            remaining = [
                state for state in self.states[suit] if self.can_ask(state, x, k, is_transfer)
            ]
            if is_transfer:
                remaining = [
                    (d, (*current[:k], x, *current[k + 1 :]))
                    for d, current in remaining
                    if current[k] == y
                ]
            else:
                remaining = [state for state in remaining if self.can_deny(state, y, k)]
        if 0 < len(remaining) < len(self.states[suit]):
            self.min_counts[suit] = count_min_cards(
                tuple(dealt for dealt, _ in remaining), self.groups
            )
        self.states[suit] = remaining

    def can_lay_down(self, state, x):
        return state[1] == (x, x, x, x)

    def can_ask(self, state, x, k, is_transfer):
        return x in state[1]

    def can_deny(self, state, y, k):
        return state[1][k] != y

    def has_valid_hand_sizes(self, row):
        totals = map(sum, zip(*self.min_counts.values(), strict=True))
        return all(n <= 8 * len(group) for n, group in zip(totals, self.groups, strict=True))
