"""Assumes that some move keeps the pair at a finite distance."""

import sys

from _epic_win import INF, Solution

VERDICT = "error"


class WrongSolution(Solution):
    def choose_move_for_pair(self, a, b):
        finite = [x for x in range(3) if self.get_successor_distance(a, b, x) < INF]
        return min(finite, key=lambda x: self.get_successor_distance(a, b, x))


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
