"""Treats two states as equivalent if three rounds cannot distinguish them."""

import sys

from _methods import ExperimentSolution


class WrongSolution(ExperimentSolution):
    def list_moves(self, prefix):
        return range(3) if len(prefix) < 2 else ()


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
