"""Replaces random values of an input with similar ones, and keeps its sizes."""

from collections.abc import Mapping
from random import Random

from puzzlepad.spec.model import Value, Values, Variable
from puzzlepad.spec.shrink.cells import Cell, read_cells, replace_cells

MUTATION_RATES = (0.3, 0.6, 1, 1)
SCALAR_MUTATION_RATE = 0.25  # The share of mutations that also change values outside all loops.
MAX_SMALL_VALUE = 100


def mutate_values(values: Values, examples: Mapping[Variable, list[Value]], rng: Random) -> Values:
    """Mutates the variables in `examples`, with new values that resemble the given ones."""
    numbers = [x for each in examples.values() for x in each if isinstance(x, int)] or [0]
    small_values = range(int(min(numbers) > 0), min(MAX_SMALL_VALUE, abs(rng.choice(numbers)) + 4))
    shared_population = rng.choice(
        (numbers, None, small_values, small_values, small_values, [max(numbers)])
    )
    rate = rng.choice(MUTATION_RATES)
    has_scalars = rng.random() < SCALAR_MUTATION_RATE
    replacements: dict[Cell, Value] = {}
    for variable, population in examples.items():
        if not population or not (variable.loops or has_scalars or variable.kind == "string"):
            continue
        letters = "".join(x for x in population if isinstance(x, str))
        for cell, value in read_cells(values, variable).items():
            if rng.random() >= rate:
                continue
            if isinstance(value, str) and letters:
                replacements[cell] = "".join(rng.choices(letters, k=len(value)))
            elif isinstance(value, int) and shared_population:
                replacements[cell] = rng.choice(shared_population)
            else:
                replacements[cell] = rng.choice(population)
    return replace_cells(values, replacements)
