"""Searches for distinguishing sequences of rock and paper only."""

import sys

from _methods import ExperimentSolution


class WrongSolution(ExperimentSolution):
    def list_moves(self, prefix):
        return range(2)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
