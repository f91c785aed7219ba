"""Recounts the hands after a “no” or a quartet, but not after a hand-over."""

import sys

from _detective import Detective

VERDICT = "wrong"


class Faulty(Detective):
    def hands_fit(self, row):
        return row[-1] == "yes" or super().hands_fit(row)


solve = Faulty().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
