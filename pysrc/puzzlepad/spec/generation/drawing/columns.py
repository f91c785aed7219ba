"""Draws all the values of one quantity in a loop at once."""

from collections.abc import Sequence
from typing import Any

from puzzlepad.spec.evaluation import broadcast_value
from puzzlepad.spec.generation.drawing.domain import Domain
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.scalars import MAX_PRIME_SCAN_DISTANCE, draw_scalar
from puzzlepad.spec.generation.drawing.state import DrawError, DrawState
from puzzlepad.spec.generation.drawing.sums import fit_sum
from puzzlepad.spec.generation.planning.plan import Total
from puzzlepad.spec.generation.planning.quantities import Quantity
from puzzlepad.spec.properties import is_prime

MAX_PRIME_POOL_SIZE = 200  # The different primes in a column. Each costs a primality test.


class ColumnDrawer:
    """Stores columns of `state.row_count` values at the path of `state`."""

    def __init__(self, state: DrawState, sampler: Sampler) -> None:
        self._state, self._sampler = state, sampler

    def draw_column(self, quantity: Quantity, totals: Sequence[Total]) -> None:
        state, sampler, count = self._state, self._sampler, self._state.row_count
        domain = state.find_domain(quantity)
        drawn_count = min(count, MAX_PRIME_POOL_SIZE) if quantity.prime_line else count
        column = domain.list_values(sampler.list_value_indices(quantity, domain, drawn_count))
        if drawn_count < count:
            primes = [_find_next_prime(value, domain) for value in column]
            column = [primes[index] for index in sampler.list_indices(0, len(primes), count)]
        column = sampler.arrange_items(column)
        limits = None
        if any(bound.depth > len(state.path) for bound in quantity.bounds):
            limits = self._find_row_limits(quantity, domain)
            column = self._move_into_limits(column, *limits)
        for total in totals:
            limits = limits or self._find_row_limits(quantity, domain)
            column = self._meet_total(total, column, limits, domain.find_common_step())
        state.set_value(quantity.key, column)
        self.redraw_rows(quantity, state.list_invalid_rows(quantity, has_bounds_met=not totals))

    def _find_row_limits(self, quantity: Quantity, domain: Domain) -> tuple[list[int], list[int]]:
        state, count = self._state, self._state.row_count
        lows, highs = [domain.get_value(0)] * count, [domain.get_value(domain.size - 1)] * count
        for bound in quantity.bounds:
            if bound.depth <= len(state.path):
                continue
            slope, offset = map(state.evaluate_polynomial, bound[:2])
            if slope is None or offset is None:
                continue
            rows = zip(broadcast_value(slope), broadcast_value(offset), lows, highs, strict=False)
            if slope == 1 and bound.offset.is_integral:
                lows = [low if low > -b else -b for low, b in zip(lows, offset, strict=True)]
            elif slope == -1 and bound.offset.is_integral:
                highs = [high if high < b else b for high, b in zip(highs, offset, strict=True)]
            else:
                limits = [_apply_bound(*row) for row in rows]
                lows, highs = [each[0] for each in limits], [each[1] for each in limits]
            if any(map(int.__gt__, lows, highs)):
                raise DrawError(bound.relation.line)
        return lows, highs

    def _move_into_limits(self, column: list[int], lows: list[int], highs: list[int]) -> list[int]:
        """Redraws each value that is outside its row's limits, as near to them as it was spread."""
        sampler = self._sampler
        if sampler.draw_boolean(0.08):
            return list(sampler.pick_item((lows, highs)))
        width = max(column) - min(column) + 2
        if width > 8 and sampler.draw_boolean(0.1):
            width = 3
        shifts = sampler.list_indices(0, width, len(column))
        return [
            low + shift % (high - low + 1)
            if value < low
            else (high - shift % (high - low + 1) if value > high else value)
            for value, low, high, shift in zip(column, lows, highs, shifts, strict=True)
        ]

    def _meet_total(
        self, total: Total, column: list[int], limits: tuple[list[int], list[int]], step: int
    ) -> list[int]:
        low, high = find_total_range(self._state, total)
        if total.quantity.role != "sum":
            rows = [
                row
                for row, ends in enumerate(zip(*limits, strict=True))
                if ends[0] <= low <= ends[1]
            ]
            if rows and low not in column:
                column[self._sampler.pick_item(rows)] = low
            return column
        if step == 1:
            return fit_sum(self._sampler, column, limits, (low, high))
        base = sum(column)  # The changes are multiples of `step`.
        least, greatest = (
            [
                _divide_toward_zero(limit - value, step)
                for limit, value in zip(each, column, strict=True)
            ]
            for each in limits
        )
        target = -((base - low) // step), (high - base) // step
        changes = fit_sum(self._sampler, [0] * len(column), (least, greatest), target)
        return [value + change * step for value, change in zip(column, changes, strict=True)]

    def redraw_rows(self, quantity: Quantity, rows: list[int]) -> None:
        state = self._state
        column = state.get_value(quantity.key, quantity.depth)
        for row in rows:
            state.path.append(row)
            draw_scalar(state, self._sampler, quantity, column[row])
            state.path.pop()


def find_total_range(state: DrawState, total: Total) -> tuple[int, int]:
    if total.is_exact:
        value = state.get_value(total.quantity.key, total.quantity.depth)
        return value, value
    return state.find_limits(total.quantity)


def _find_next_prime(value: int, domain: Domain) -> int:
    """Returns a prime of `domain` at or shortly after `value`, or else `value`."""
    start = domain.find_index(value)
    indices = range(start, min(start + MAX_PRIME_SCAN_DISTANCE, domain.size))
    return next(filter(is_prime, map(domain.get_value, indices)), value)


def _apply_bound(slope: Any, offset: Any, low: int, high: int) -> tuple[int, int]:
    if slope > 0:
        return max(low, -(offset // slope)), high
    if slope < 0:
        return low, min(high, offset // -slope)
    return (low, high) if offset >= 0 else (1, 0)


def _divide_toward_zero(dividend: int, divisor: int) -> int:
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)
