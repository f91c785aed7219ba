"""Derives no constraint from a quartet."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def can_lay_down(self, state, x):
        return True


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
