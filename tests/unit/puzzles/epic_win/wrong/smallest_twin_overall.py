"""Reduces a set to the smallest equivalent state, even if that state is not in the set."""

import sys

from _epic_win import INF, Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def reduce_candidates(self, states):
        members = super().reduce_candidates(states)
        if len(members) == 1 < len(set(states)):
            return (self.e[members[0]].index(INF),)
        return members


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
