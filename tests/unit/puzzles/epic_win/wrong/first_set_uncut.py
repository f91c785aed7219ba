"""Does not reduce the initial set of all states."""

import sys

from _epic_win import Solution

VERDICT = "error"


class WrongSolution(Solution):
    def get_initial_set(self):
        return tuple(self.states)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
