"""Omits the upper bound of eight dealt cards for player 4."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    groups = tuple(group for group in ReferenceSolver.groups if group != (4,))


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
