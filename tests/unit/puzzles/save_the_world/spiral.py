"""The common accepted solution: all heroes move inwards along one spiral."""

from itertools import count

from tests.unit.puzzles.save_the_world.oracle import MOVES, parse_starts

OPPOSITE_KEYS = {"D": "A", "W": "X", "A": "D", "X": "W"}


def iter_outward_keys():
    for side in count(1, 2):
        yield from "D" * side + "W" * side + "A" * (side + 1) + "X" * (side + 1)


def solve(text):
    heroes = parse_starts(text)
    unvisited, spiral_index, inward_keys = set(heroes), {}, []
    x = y = 0
    letters = iter_outward_keys()
    while unvisited:
        letter = next(letters)
        x, y = x + MOVES[letter][0], y + MOVES[letter][1]
        inward_keys.append(OPPOSITE_KEYS[letter])
        spiral_index[x, y] = len(inward_keys)
        unvisited.discard((x, y))
    route = "".join(reversed(inward_keys))
    return "".join(route[-spiral_index[hero] :] + "\n" for hero in heroes)
