"""Adjusts a list of numbers, within their bounds, so that its sum is in a range."""

from itertools import accumulate, pairwise

from puzzlepad.spec.generation.drawing.sampler import Sampler


def fit_sum(
    sampler: Sampler,
    values: list[int],
    limits: tuple[list[int], list[int]],
    target: tuple[int, int],
) -> list[int]:
    """`limits` has each value's bounds. If no sum in `target` meets them, the nearest results."""
    total = sum(values)
    if target[0] <= total <= target[1]:
        return values
    sign = 1 if total < target[0] else -1
    capacities = [abs(limit - value) for limit, value in zip(limits[sign > 0], values, strict=True)]
    total_capacity = sum(capacities)
    change = min(total_capacity, abs(target[sign < 0] - total))
    if sampler.draw_boolean(0.3):  # The sum is then inside its range, and not at the end.
        spare = min(total_capacity - change, target[1] - target[0], change)
        change += sampler.pick_index(spare + 1)
    if not change:
        return values
    shares = (
        _share_randomly(sampler, capacities, change)
        if sampler.draw_boolean(0.6)
        else [0] * len(capacities)
    )
    capacities = [capacity - share for capacity, share in zip(capacities, shares, strict=True)]
    rest = _share_in_proportion(sampler, capacities, change - sum(shares))
    return [value + sign * (x + y) for value, x, y in zip(values, shares, rest, strict=True)]


def _share_randomly(sampler: Sampler, capacities: list[int], amount: int) -> list[int]:
    """Returns random parts of `amount` within `capacities`, or zeros if those are too small."""
    if 2 * amount > sum(capacities):
        return [0] * len(capacities)
    cuts = [0, *sorted(sampler.list_indices(0, amount + 1, len(capacities) - 1)), amount]
    return [
        min(capacity, end - start)
        for capacity, (start, end) in zip(capacities, pairwise(cuts), strict=True)
    ]


def _share_in_proportion(sampler: Sampler, capacities: list[int], amount: int) -> list[int]:
    """Returns parts that sum to `amount`, within `capacities` unless their sum is less."""
    total_capacity = sum(capacities) or 1
    phase = sampler.pick_index(total_capacity)
    cuts = (
        (capacity * amount + phase) // total_capacity
        for capacity in accumulate(capacities, initial=0)
    )
    return [end - start for start, end in pairwise(cuts)]
