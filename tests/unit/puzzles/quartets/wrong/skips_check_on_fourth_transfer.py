"""Misses that a player who receives all four cards of a set held none at the first question."""

import sys

from _reference_solver import ReferenceSolver, count_min_cards

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def solve(self, text):
        self.givers_by_suit = {}  # (player, set) -> {card: the player who was dealt it}
        self.moved = set()
        return super().solve(text)

    def apply_row(self, row):
        if row[-1] == "yes" and row[3] not in self.moved:
            self.moved.add(row[3])
            suit = row[3][0]
            givers = self.givers_by_suit.setdefault((row[0], suit), {})
            givers[row[3]] = int(row[2])
            if len(givers) == 4:
                dealt = tuple(givers[card] for card in sorted(givers))
                current = [*self.states[suit][0][1]]
                current["ABCD".index(row[3][1])] = int(row[0])
                self.states[suit] = [(dealt, tuple(current))]
                self.min_counts[suit] = count_min_cards((dealt,), self.groups)
                return
        super().apply_row(row)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
