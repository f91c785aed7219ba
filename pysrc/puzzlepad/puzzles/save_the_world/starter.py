import sys

# The key for each step (dx, dy). y grows upwards.
KEYS = {
    (-1, 1): "Q", (0, 1): "W", (1, 1): "E",
    (-1, 0): "A", (1, 0): "D",
    (-1, -1): "Z", (0, -1): "X", (1, -1): "C",
}


def orders(x: int, y: int) -> str:
    # Straight home, with no thought for the others. Can you keep them apart?
    keys = []
    while (x, y) != (0, 0):
        dx, dy = (x < 0) - (x > 0), (y < 0) - (y > 0)
        keys.append(KEYS[dx, dy])
        x, y = x + dx, y + dy
    return "".join(keys)


def main() -> None:
    n, *numbers = map(int, sys.stdin.read().split())
    heroes = [(numbers[2 * i], numbers[2 * i + 1]) for i in range(n)]
    for x, y in heroes:
        print(orders(x, y))


if __name__ == "__main__":
    main()
