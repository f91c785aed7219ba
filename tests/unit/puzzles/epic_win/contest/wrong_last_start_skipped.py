"""Omits the last start state (an off-by-one error)."""

import sys

from _methods import CopySolution


class WrongSolution(CopySolution):
    def list_starts(self):
        return self.states[:-1]


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
