import sys
from bisect import bisect_left


def main():
    n, *a = map(int, sys.stdin.read().split())
    values = sorted(a)
    counts = [0] * (n + 1)
    inversions = 0
    for value in reversed(a):
        rank = bisect_left(values, value) + 1
        k = rank - 1
        while k > 0:
            inversions += counts[k]
            k -= k & -k
        while rank <= n:
            counts[rank] += 1
            rank += rank & -rank
    print(inversions)


main()
