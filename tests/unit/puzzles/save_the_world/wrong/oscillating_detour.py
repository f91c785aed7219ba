"""Consumes spare ticks by alternating between two cells, which revisits them."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def plan_east_route(self, x, y, spare):
        if spare < 4:
            return super().plan_east_route(x, y, spare)
        return "DA" + self.plan_east_route(x, y, spare - 2)


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
