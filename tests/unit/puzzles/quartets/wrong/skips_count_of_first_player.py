"""Holds every player to eight cards but the first."""

import sys

from _detective import Detective

VERDICT = "wrong"


class Faulty(Detective):
    groups = tuple(group for group in Detective.groups if group != (1,))


solve = Faulty().solve

if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
