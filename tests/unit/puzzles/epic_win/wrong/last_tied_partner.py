"""Breaks a tie between closest pairs (a, b) by the largest b instead of the smallest."""

import sys

from _epic_win import Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def find_closest_pair(self, members):
        return min(self.list_finite_pairs(members), key=lambda p: (self.e[p[0]][p[1]], p[0], -p[1]))


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
