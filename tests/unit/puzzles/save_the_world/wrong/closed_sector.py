"""Includes both diagonals in the east sector. Fails only for a hero on the lower diagonal."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def is_east(self, x, y):
        return -x <= y <= x


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
