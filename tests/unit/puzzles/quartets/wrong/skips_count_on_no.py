"""Recounts the hands only when cards move, and so not after a “no”."""

import sys

from _detective import Detective

VERDICT = "wrong"


class Faulty(Detective):
    def hands_fit(self, row):
        return row[-1] == "no" or super().hands_fit(row)


solve = Faulty().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
