"""Assigns tick max(ring, rank), so distant heroes on the same ring arrive together."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def schedule_arrivals(self, rings):
        return [max(ring, rank) for rank, ring in enumerate(rings, 1)]


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
