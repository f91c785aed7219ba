"""Breaks a tie between moves by selecting the last instead of the first."""

import sys

from _epic_win import Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def choose_move_for_pair(self, a, b):
        return min((2, 1, 0), key=lambda x: self.get_successor_distance(a, b, x))


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
