"""Keeps the first finite value of e[a][b], which is not always the minimum."""

import sys
from itertools import combinations

from _epic_win import INF, Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def compute_distances(self):
        self.e = e = [[1 if m != other else INF for other in self.move] for m in self.move]
        has_changed = True
        while has_changed:
            has_changed = False
            for a, b in combinations(self.states, 2):
                if (
                    e[a][b] == INF
                    and (
                        min_distance := min(self.get_successor_distance(a, b, x) for x in range(3))
                    )
                    < INF
                ):
                    e[a][b] = e[b][a] = min_distance + 1
                    has_changed = True
        return e


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
