import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    n = int(tokens[0])
    rows = [tokens[1 + 4 * q : 5 + 4 * q] for q in range(n)]
    # State q (from 0) plays move[q], then goes to nexts[q][x] if we played "RPS"[x].
    move = ["RPS".index(row[0]) for row in rows]
    nexts = [[int(target) - 1 for target in row[1:]] for row in rows]

    # This machine wins every round, but only if the opponent starts in state 1.
    print(n)
    for q in range(n):
        x = (move[q] + 1) % 3
        follow = nexts[q][x] + 1
        print("RPS"[x], follow, follow, follow)


if __name__ == "__main__":
    main()
