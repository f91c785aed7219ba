"""Enters a new copy at the opponent's previous state instead of its next state."""

import sys

from _methods import CopySolution


class WrongSolution(CopySolution):
    def get_entry_state(self, their_state, x):
        return their_state


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
