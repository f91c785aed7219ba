"""Generates small maps with valid, mutated or random outputs."""

from functools import cache
from random import Random

from puzzlepad.puzzles.save_the_world import PUZZLE
from tests.unit.puzzles.save_the_world import spiral

LETTERS = "QWEADZXC"


def generate_cases(count):
    return map(_generate_case, range(count))


@cache
def _generate_case(seed):
    rng = Random(seed)
    heroes = PUZZLE.shapes[rng.choice(("crowd", "crowd", "block"))](rng, rng.randint(1, 7))
    text = PUZZLE.write(heroes)
    orders = (PUZZLE.solve(heroes) if rng.random() < 0.8 else spiral.solve(text)).split()
    for _ in range(rng.randrange(3)):
        hero = rng.randrange(len(orders))
        orders[hero] = _mutate_orders(rng, orders[hero], heroes[hero])
    return text, "\n".join(orders) + rng.choice(["\n"] * 30 + ["\nW\n"])


def _mutate_orders(rng, orders, start):
    index = rng.randint(0, len(orders))
    return rng.choice(
        (
            orders[:index],
            orders[:index] + rng.choice(LETTERS + "Sw한") + orders[index + 1 :],
            orders + rng.choice(LETTERS + ","),
            "".join(rng.sample(orders, len(orders))),
            "".join(rng.choices(LETTERS, k=8)),
            PUZZLE.solve((start,)).strip(),
        )
    )
