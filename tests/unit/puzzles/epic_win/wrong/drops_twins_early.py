"""Removes equivalent states from every set, not only from a set of one equivalence class."""

import sys

from _epic_win import INF, Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def reduce_candidates(self, states):
        members = sorted(set(states))
        return tuple(b for b in members if all(self.e[a][b] < INF for a in members if a < b))


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
