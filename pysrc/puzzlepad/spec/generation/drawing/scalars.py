"""Draws one value of a quantity, and moves it until it meets the quantity's conditions."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import gcd

from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.planning.quantities import Function, Polynomial, Quantity

MAX_SCAN_DISTANCE = 24
MAX_PRIME_SCAN_DISTANCE = 1_000
MAX_TRIAL_DIVISOR = 5_000
PROBE_COUNT = 12


def draw_scalar(
    state: DrawState, sampler: Sampler, quantity: Quantity, preferred: int | None = None
) -> None:
    """Stores a valid value at the path of `state`, near to `preferred` if that is given."""
    domain = state.find_domain(quantity)
    if preferred is not None:
        index = domain.find_index(preferred)
    elif quantity.trend and sampler.limits_monotone_steps and not sampler.is_exhaustive:
        index = _pick_monotone_index(state, sampler, quantity, domain)
    else:
        index = sampler.pick_value_index(quantity, domain)
    line = state.find_broken_line(quantity, domain.get_value(index))
    if line is None:
        return

    def is_valid(candidate: int) -> bool:
        is_inside = 0 <= candidate < domain.size
        return is_inside and state.find_broken_line(quantity, domain.get_value(candidate)) is None

    candidates = _list_candidates(state, sampler, quantity, domain, index)
    found = None if sampler.is_exhaustive else next(filter(is_valid, candidates), None)
    if found is None:
        raise DrawError(line)
    if any(each.operator == ">=" for each in quantity.conditions):
        boundary = _find_boundary(is_valid, found, index)
        between = min(found, boundary) + sampler.pick_index(abs(found - boundary) + 1)
        is_free = not quantity.is_size and sampler.draw_boolean(0.7)
        found = between if is_free and is_valid(between) else boundary
    state.set_value(quantity.key, domain.get_value(found))


def _pick_monotone_index(
    state: DrawState, sampler: Sampler, quantity: Quantity, domain: Domain
) -> int:
    """Takes a step that leaves valid values for the later rows, which this value will bound."""
    remaining_count = len(state.get_value(quantity.key, quantity.depth - 1)) - state.path[-1]
    width = sampler.pick_window(quantity, domain)[1]
    capacity = min(width, domain.size // (remaining_count + 1))
    step = sampler.pick_index(
        capacity + 1 if capacity or sampler.failure_count else min(2, domain.size)
    )
    return step if quantity.trend > 0 else domain.size - 1 - step


def _list_candidates(
    state: DrawState, sampler: Sampler, quantity: Quantity, domain: Domain, index: int
) -> Iterator[int]:
    """Yields indices of `domain` to try after `index`: its neighbours, and then distant ones."""
    sign = -1 if quantity.is_size else sampler.pick_item((1, -1))
    for distance in range(1, 3):
        yield from (index + sign * distance, index - sign * distance)
    yield from map(domain.find_index, _list_divisors(state, sampler, quantity))
    has_equation = any(each.operator != ">=" for each in quantity.conditions)
    limit = MAX_PRIME_SCAN_DISTANCE if quantity.prime_line else MAX_SCAN_DISTANCE * has_equation
    for distance in range(3, min(limit, domain.size)):
        yield from (index + sign * distance, index - sign * distance)
    yield from (domain.find_index(0), 0, domain.size - 1, domain.size // 2)
    yield from sampler.list_indices(0, domain.size, PROBE_COUNT)
    yield from _list_roots(state, quantity, domain)


def _list_divisors(state: DrawState, sampler: Sampler, quantity: Quantity) -> Iterator[int]:
    """Yields divisors of N, for a condition such as `N % K = 0` on K."""
    for condition in quantity.conditions:
        for factor in (factor for term in condition.polynomial.terms for factor in term):
            match factor:
                case Function(operator="%", operands=(left, right)) if right == quantity.polynomial:
                    dividend = abs(int(state.evaluate_polynomial(left) or 1))
                    samples = sampler.list_indices(1, MAX_TRIAL_DIVISOR, 4)
                    divisors = [gcd(dividend, each) for each in samples]
                    yield from sampler.shuffle_items(divisors + [dividend // x for x in divisors])


def _list_roots(state: DrawState, quantity: Quantity, domain: Domain) -> Iterator[int]:
    """Yields the indices at which a condition's polynomial changes its sign."""

    def is_nonnegative_at(polynomial: Polynomial, index: int) -> bool:
        state.set_value(quantity.key, domain.get_value(index))
        return bool((state.evaluate_polynomial(polynomial) or 0) >= 0)

    zero = domain.find_index(0)
    for condition, end in product(quantity.conditions, (0, domain.size - 1)):
        is_nonnegative = partial(is_nonnegative_at, condition.polynomial)
        if is_nonnegative(zero) != is_nonnegative(end):
            ends = (zero, end) if is_nonnegative(zero) else (end, zero)
            yield _find_boundary(is_nonnegative, *ends)


def _find_boundary(is_valid: Callable[[int], bool], valid: int, invalid: int) -> int:
    """Returns a valid index that is next to an invalid one, by bisection."""
    while abs(valid - invalid) > 1:
        middle = (valid + invalid) // 2
        valid, invalid = (middle, invalid) if is_valid(middle) else (valid, middle)
    return valid
