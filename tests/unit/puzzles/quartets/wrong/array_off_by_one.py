"""Stores actions at indices 1 to n of a 1,000-element array, which overflows at n = 1,000."""

import sys

from _reference_solver import ReferenceSolver

VERDICT = "error"
NEEDS_ROWS = 1000


class BuggySolver(ReferenceSolver):
    def solve(self, text):
        rows = [""] * 1000
        for number, line in enumerate(text.splitlines()[1:], 1):
            rows[number] = line
        return super().solve(text)


solve = BuggySolver().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
