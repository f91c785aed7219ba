"""Adds a copy of the opponent for each start state that produces an unexpected move."""

import sys

from _methods import CopySolution


def solve(text):
    return CopySolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
