"""Transfers the card before checking that the asker holds a card of the set."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def can_ask(self, state, x, k, is_transfer):
        return is_transfer or super().can_ask(state, x, k, is_transfer)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
