"""Accepts a question from a player who has given away their only card of the set."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def can_ask(self, state, x, k, is_transfer):
        dealt, current = state
        return x in current or x in dealt


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
