"""Checks a denial against the initial deal instead of the current hands."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def can_deny(self, state, y, k):
        dealt, _ = state
        return dealt[k] != y


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
