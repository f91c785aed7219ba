"""Keys a set by a 64-bit mask, so states that are equal modulo 64 collide."""

import sys

from _epic_win import Solution

VERDICT = "wrong"
NEEDS_ROWS = 65


class WrongSolution(Solution):
    def get_set_key(self, members):
        return frozenset(q % 64 for q in members)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
