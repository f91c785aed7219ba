"""Truncates each route to 500 letters. With 491 or more heroes, a route can be longer."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"
NEEDS_ROWS = 491


class WrongSolution(BaseSolution):
    def plan_route(self, x, y, spare):
        return super().plan_route(x, y, spare)[:500]


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
