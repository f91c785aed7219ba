"""Treats asking for a card that the asker holds as cheating."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def can_ask(self, state, x, k, is_transfer):
        _, current = state
        return x in current and current[k] != x


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
