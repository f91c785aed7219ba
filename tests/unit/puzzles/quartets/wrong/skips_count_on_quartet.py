"""Checks the hand sizes after every question, but not after a quartet."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "wrong"


class BuggySolver(ReferenceSolver):
    def has_valid_hand_sizes(self, row):
        return row[1] == "Q" or super().has_valid_hand_sizes(row)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
