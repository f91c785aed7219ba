"""Rounds `spare` down to an even number, so a hero can arrive one tick early."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def plan_east_route(self, x, y, spare):
        return super().plan_east_route(x, y, spare // 2 * 2)


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
