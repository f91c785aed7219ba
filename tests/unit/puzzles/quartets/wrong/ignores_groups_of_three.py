"""Detects players who need more than eight cards, but not a player left with fewer than eight."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    groups = tuple(group for group in ReferenceSolver.groups if len(group) < 3)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
