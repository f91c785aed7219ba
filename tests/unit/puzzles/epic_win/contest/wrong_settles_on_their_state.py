"""Detects a cycle by the opponent's state alone instead of by the state pair."""

import sys

from _methods import CopySolution


class WrongSolution(CopySolution):
    def has_repeated(self, their_state, our_state, visited):
        return any(their_state == earlier for earlier, _ in visited)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
