"""Checks that each player can have exactly eight cards, but not that each pair can have 16."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    groups = tuple(group for group in ReferenceSolver.groups if len(group) != 2)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
