"""Checks a `Property` on a list of values."""

import operator
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from puzzlepad.spec.model import PropertyName

ORDER_BY_PROPERTY: dict[PropertyName, Callable[[Any, Any], bool]] = {
    "increasing": operator.lt,
    "nondecreasing": operator.le,
    "decreasing": operator.gt,
    "nonincreasing": operator.ge,
}
_PRIME_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
MAX_PRIME = 2**78  # The Miller-Rabin test with _PRIME_BASES is exact below this.


def find_counterexample(name: PropertyName, items: list[Any]) -> int | None:
    """Returns the index of the first of `items` that breaks the property, or None.

    For "symmetric", `items` are a matrix's rows.
    """
    if name == "distinct":
        first_indices: dict[Any, int] = {}
        is_valid = (first_indices.setdefault(item, at) == at for at, item in enumerate(items))
        results = [] if len(set(items)) == len(items) else list(is_valid)
    elif name in ORDER_BY_PROPERTY:
        results = [True, *map(ORDER_BY_PROPERTY[name], items, items[1:])]
    elif name == "symmetric":
        results = [len(row) == len(items) for row in items]
        if all(results):
            results = list(map(operator.eq, map(tuple, items), zip(*items, strict=True)))
    else:
        test: Callable[[Any], bool] = is_prime if name == "prime" else _is_balanced
        results = list(map({item: test(item) for item in set(items)}.__getitem__, items))
    return results.index(False) if False in results else None


def is_prime(number: int) -> bool:
    if not 2 <= number < MAX_PRIME or any(number % base == 0 for base in _PRIME_BASES):
        return number in _PRIME_BASES
    shift = ((number - 1) & (1 - number)).bit_length() - 1
    for base in _PRIME_BASES:
        power = pow(base, (number - 1) >> shift, number)
        squares = accumulate(range(shift - 1), lambda value, _: value**2 % number, initial=power)
        if power != 1 and number - 1 not in squares:
            return False
    return True


def _is_balanced(text: str) -> bool:
    """Whether the brackets of the kinds (), [] and {} match. Other characters are ignored."""
    expected_closers = []
    for character in text:
        if character in "([{":
            expected_closers.append(")]}"["([{".index(character)])
        elif character in ")]}" and not (expected_closers and expected_closers.pop() == character):
            return False
    return not expected_closers
