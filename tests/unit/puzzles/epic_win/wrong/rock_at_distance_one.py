"""Plays rock whenever the closest pair has distance 1, ignoring the successor distances."""

import sys

from _epic_win import Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def choose_move_for_pair(self, a, b):
        return 0 if self.e[a][b] == 1 else super().choose_move_for_pair(a, b)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
