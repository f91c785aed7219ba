"""Eliminates candidates pair by pair, using distinguishing sequences."""

import sys

from _methods import ExperimentSolution


def solve(text):
    return ExperimentSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
