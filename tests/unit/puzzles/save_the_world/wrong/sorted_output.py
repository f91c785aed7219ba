"""Prints the routes sorted by ring instead of in input order."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def plan_routes(self, heroes):
        return super().plan_routes(sorted(heroes, key=self.get_ring))


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
