"""Draws every quantity of a plan, block by block."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.generation.drawing.columns import ColumnDrawer, find_total_range
from puzzlepad.spec.generation.drawing.groups import GroupDrawer
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.scalars import draw_scalar
from puzzlepad.spec.generation.drawing.state import (
    MAX_INPUT_SIZE,
    DrawError,
    DrawState,
    TooLargeError,
)
from puzzlepad.spec.generation.planning.intervals import Interval, estimate_interval
from puzzlepad.spec.generation.planning.plan import Block, LoopPlan, Total
from puzzlepad.spec.generation.planning.quantities import Quantity

MAX_ORIGINAL_COUNT = 200  # The iterations of a repeatable loop that are drawn before any is copied.
MAX_ITERATION_RETRIES = 16
MAX_TOTAL_RETRIES = 2_000


class Copies(NamedTuple):
    """`loop` ends with a copy of each of its iterations at `positions`."""

    loop: LoopPlan
    positions: list[int]


class _Budget:
    """What the remaining iterations of a loop may add to the sum `total`."""

    def __init__(self, total: Total, sum_range: Interval, term_range: Interval) -> None:
        self.total = total
        self.used = 0
        self._sum_range, self._term_range = sum_range, term_range

    def find_term_range(self, remaining_count: int, *, is_evenly_shared: bool) -> Interval:
        """With `is_evenly_shared`, the term is at most about twice its even share of the sum."""
        (low, high), (least, greatest) = self._sum_range, self._term_range
        floor = max(least, low - self.used - (remaining_count - 1) * greatest)
        ceiling = high - self.used - (remaining_count - 1) * least
        if is_evenly_shared and remaining_count > 1:
            ceiling = min(ceiling, max(floor, least - 2 * (least - ceiling) // remaining_count + 1))
        return floor, ceiling


class NumberDrawer:
    def __init__(self, state: DrawState, sampler: Sampler) -> None:
        self.copies: list[Copies] = []
        self._state, self._sampler = state, sampler
        self._columns, self._groups = ColumnDrawer(state, sampler), GroupDrawer(state, sampler)
        self._preferred: dict[Quantity, int] = {}  # What a minimum or a maximum needs of this row.
        self._retry_count = 0
        self.size = 0  # Of what has been drawn, in the unit of MAX_INPUT_SIZE.

    def draw_block(self, block: Block, drawn_count: int = 0) -> None:
        """Skips the first `drawn_count` quantities."""
        for quantity in block.quantities[drawn_count:]:
            self._draw_quantity(quantity)
        for loop_plan in block.loops:
            self._draw_loop(loop_plan)

    def _draw_quantity(self, quantity: Quantity) -> None:
        state = self._state
        try:
            draw_scalar(state, self._sampler, quantity, self._preferred.pop(quantity, None))
        except DrawError:
            if not quantity.is_optional:
                raise
            state.set_value(quantity.key, None)
        if quantity.role == "length":
            self._add_size(state.get_value(quantity.key, quantity.depth) or 0, quantity.line)

    def _add_size(self, amount: int, line: int) -> None:
        self.size += amount
        if self.size > MAX_INPUT_SIZE:
            raise TooLargeError(line)
        self._state.add_work(amount, line)

    def _draw_loop(self, loop_plan: LoopPlan) -> None:
        state, count = self._state, self._evaluate_count(loop_plan)
        self._add_size(count * loop_plan.row_weight, loop_plan.loop.line)
        for total in loop_plan.totals:
            if not count and total.quantity.role != "sum":
                state.set_value(total.quantity.key, None)
            elif total.is_exact:
                self._draw_quantity(total.quantity)
        for quantity in loop_plan.occurrences:
            self._draw_quantity(quantity)
        for key in loop_plan.keys:
            state.set_value(key, [None] * count)
        state.row_count = count
        state.iteration_counts[loop_plan.loop] += count
        state.has_unchecked_graph |= not count and bool(loop_plan.groups)
        if count and self._sampler.is_exhaustive:
            self._draw_iterations(loop_plan, count, 0)
        elif count:
            drawn_count = self._draw_groups(loop_plan)
            if loop_plan.is_columnar:
                self._draw_columns(loop_plan, loop_plan.body.quantities[drawn_count:])
            else:
                self._draw_iterations(loop_plan, count, drawn_count)
        for total in loop_plan.totals:
            if total.quantity.role == "sum" and not (total.budgets and count):
                terms = state.evaluate_polynomial(total.operand) if count else None
                state.set_value(total.quantity.key, sum(terms or ()))

    def _evaluate_count(self, loop_plan: LoopPlan) -> int:
        loop, state = loop_plan.loop, self._state
        if loop_plan.count is not None:
            count = state.evaluate_polynomial(loop_plan.count)
        else:
            assert loop.count
            scope = Scope(state.values)
            scope.positions = dict(zip(loop.chain, state.path, strict=False))
            count = scope.evaluate_expression(loop.count)
        if count is None and loop.is_inline:  # Its alternative is not available.
            return 0
        if count is None or count < 0 or count != int(count):
            raise DrawError(loop.line)
        return int(count)

    def _draw_groups(self, loop_plan: LoopPlan) -> int:
        """Returns the number of quantities drawn."""
        totals = [total for total in loop_plan.totals if not total.budgets]
        for group in loop_plan.groups:
            self._groups.draw_group(group, totals)
        return sum(len(group.quantities) for group in loop_plan.groups)

    def _draw_columns(self, loop_plan: LoopPlan, quantities: Sequence[Quantity]) -> None:
        state, depth = self._state, len(self._state.path)
        for quantity in quantities:
            totals = [x for x in loop_plan.totals if x.operand.get_quantity() is quantity]
            try:
                self._columns.draw_column(quantity, totals)
            except DrawError:
                if not quantity.is_optional:
                    raise
                del state.path[depth:]
                state.set_value(quantity.key, [None] * state.row_count)
            if quantity.role == "length":
                lengths = state.get_value(quantity.key, quantity.depth)
                self._add_size(sum(filter(None, lengths)), quantity.line)

    def _draw_iterations(self, loop_plan: LoopPlan, count: int, drawn_count: int) -> None:
        state, sampler = self._state, self._sampler
        budgets = [self._make_budget(total) for total in loop_plan.totals if total.budgets]
        extremes = [x for x in loop_plan.totals if x.quantity.role != "sum"]
        witnesses = [(sampler.pick_item(range(count)), total) for total in extremes]
        is_evenly_shared = (
            bool(budgets) and not sampler.is_exhaustive and (count > 4 or sampler.draw_boolean(0.5))
        )
        can_copy = loop_plan.is_repeatable and not sampler.is_exhaustive
        originals: list[tuple[list[int], int]] = []  # The terms and the size of each.
        copied: list[int] = []
        for remaining_count in range(count, 0, -1):
            ranges = [
                each.find_term_range(remaining_count, is_evenly_shared=is_evenly_shared)
                for each in budgets
            ]
            position = _pick_original(sampler, originals, ranges) if can_copy else None
            if position is not None:
                copied.append(position)
                self._add_size(originals[position][1], loop_plan.loop.line)
            else:
                position, size = len(originals), self.size
                for total in (total for row, total in witnesses if row == position):
                    self._prefer_extreme(total)
                terms = self._draw_iteration(loop_plan, position, drawn_count, budgets, ranges)
                originals.append((terms, self.size - size))
            for budget, term in zip(budgets, originals[position][0], strict=True):
                budget.used += term
        for budget in budgets:
            state.set_value(budget.total.quantity.key, budget.used)
        if copied:
            self.copies.append(Copies(loop_plan, copied))
            for key in loop_plan.keys:
                del state.values[key][len(originals) :]

    def _prefer_extreme(self, total: Total) -> None:
        if (term := total.operand.get_quantity()) and not self._sampler.is_exhaustive:
            self._preferred[term] = find_total_range(self._state, total)[0]

    def _make_budget(self, total: Total) -> _Budget:
        state = self._state

        def get_interval(quantity: Quantity) -> Interval:
            if quantity.depth > len(state.path):
                return state.find_limits(quantity.source or quantity)
            return (state.evaluate_polynomial(quantity.polynomial) or 0,) * 2

        least, greatest = estimate_interval(total.operand, get_interval)
        return _Budget(
            total, find_total_range(state, total), (max(least, total.min_term), greatest)
        )

    def _draw_iteration(
        self,
        loop_plan: LoopPlan,
        position: int,
        drawn_count: int,
        budgets: list[_Budget],
        ranges: list[Interval],
    ) -> list[int]:
        """Returns what the iteration adds to each of `budgets`."""
        state, sampler = self._state, self._sampler
        path, size, failure_count = [*state.path, position], self.size, sampler.failure_count
        state.path.append(position)
        for budget, limits in zip(budgets, ranges, strict=True):
            for quantity, limit in zip(budget.total.budgets or (), limits, strict=True):
                state.set_value(quantity.key, limit)
        while True:
            try:
                self.draw_block(loop_plan.body, drawn_count)
                break
            except DrawError as error:
                sampler.failure_count += 1
                self._retry_count += 1
                is_final = sampler.failure_count > failure_count + MAX_ITERATION_RETRIES
                is_unrecoverable = sampler.is_exhaustive or isinstance(error, TooLargeError)
                if is_final or is_unrecoverable or self._retry_count > MAX_TOTAL_RETRIES + position:
                    raise
                state.path[:], self.size = path, size
        sampler.failure_count = failure_count
        terms = [state.evaluate_polynomial(each.total.operand) or 0 for each in budgets]
        state.path.pop()
        return terms


def _pick_original(
    sampler: Sampler, originals: list[tuple[list[int], int]], ranges: list[Interval]
) -> int | None:
    """Returns the position of an iteration whose terms are within `ranges`, or None to draw one."""
    if len(originals) >= MAX_ORIGINAL_COUNT:
        for position in sampler.pick_index(len(originals)), len(originals) - 1:
            terms = originals[position][0]
            if all(low <= x <= high for x, (low, high) in zip(terms, ranges, strict=True)):
                return position
    return None
