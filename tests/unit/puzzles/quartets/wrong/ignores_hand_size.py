"""Checks each set independently, and ignores the initial hand size of eight."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    groups = ()


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
