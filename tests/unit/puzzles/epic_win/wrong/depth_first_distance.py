"""Computes e by memoised recursion, treating a pair on the call stack as infinitely distant."""

import sys

from _epic_win import INF, Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def compute_distances(self):
        cache = {}

        def get_distance(a, b):
            if (a, b) not in cache:
                cache[a, b] = cache[b, a] = INF if self.move[a] == self.move[b] else 1
                if a != b and cache[a, b] == INF:
                    min_distance = min(
                        [get_distance(self.next[a][x], self.next[b][x]) for x in range(3)]
                    )
                    cache[a, b] = cache[b, a] = min(INF, min_distance + 1)
            return cache[a, b]

        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + 20_000)
        try:
            return [[get_distance(a, b) for b in self.states] for a in self.states]
        finally:
            sys.setrecursionlimit(limit)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
