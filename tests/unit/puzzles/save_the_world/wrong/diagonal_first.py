"""Makes the diagonal moves first when inbound, so a route can intersect its outbound part."""

import sys

from _base_solution import BaseSolution

VERDICT = "wrong"


class WrongSolution(BaseSolution):
    def plan_direct_route(self, x, y):
        return "QZ"[y > 0] * abs(y) + "A" * (x - abs(y))


solve = WrongSolution().solve

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
