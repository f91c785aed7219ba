"""Simulates the first round before initializing state 1's move, so assumes rock."""

import sys

from _methods import CopySolution


class WrongSolution(CopySolution):
    def cover_start(self, their_state):
        if their_state == 0:
            self.rows[0][1][self.move[0]] = self.next[0][0]
        else:
            super().cover_start(their_state)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
