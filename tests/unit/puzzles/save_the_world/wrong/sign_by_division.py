"""Computes the sign of y as y // abs(y), which raises ZeroDivisionError for y = 0."""

import sys

from _base_solution import BaseSolution

VERDICT = "error"


class WrongSolution(BaseSolution):
    def plan_direct_route(self, x, y):
        return "A" * (x - abs(y)) + {1: "Z", -1: "Q"}[y // abs(y)] * abs(y)


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
