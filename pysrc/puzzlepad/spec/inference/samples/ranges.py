"""Guesses constant bounds: those of the samples, widened only as far as variety requires."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import ceil, floor, log2

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.evidence import Evidence, Guess, list_count_variables
from puzzlepad.spec.inference.samples.stated import StatedConstraints
from puzzlepad.spec.model import Membership, Property, Variable

MIN_VARIETY_BITS = 5.8  # The base-2 logarithm of the number of inputs that is enough.
WIDER_MAXIMA = (9, 20, 59, 99)  # Tried in order.
SMALL_SIZE = 5  # A count ranges down to this at least, since small inputs are the readable ones.
LARGE_SIZE = 8  # A count ranges up to this at least.
MAX_ESTIMATED_LENGTH = 10**6
MAX_TABLE_WIDTH = 4
DEFAULT_MAX_SIZE = 10
DEFAULT_MAX_VALUE = 100
MAX_EXACT_BOUND = 10**200  # A line of a spec is too short for much longer numbers.


@dataclass
class Range:
    """The range of a number, or of a string's length. A side that the spec states is not open."""

    variable: Variable
    low: int | Decimal
    high: int | Decimal
    is_low_open: bool
    is_high_open: bool
    is_size: bool
    observed: tuple[int | Decimal, int | Decimal] | None  # The samples' minimum and maximum.

    def is_disjoint(self, other: Range) -> bool:
        """Whether the two ranges have constant bounds that put one above the other."""
        return any(
            lower.is_high_open and upper.is_low_open and lower.high < upper.low
            for lower, upper in ((self, other), (other, self))
        )


def guess_ranges(
    evidence: Evidence, stated: StatedConstraints, filter_count: int
) -> dict[Variable, Range]:
    """`filter_count` is the number of other guesses that each exclude about half of the inputs."""
    ranges = [_create_range(variable, evidence, stated) for variable in evidence.variables]
    min_bits = MIN_VARIETY_BITS + min(filter_count, 4)
    for _ in _widen_ranges(ranges, evidence):
        if sum(_estimate_bits(each, evidence, stated) for each in ranges) >= min_bits:
            break
    return {each.variable: each for each in ranges}


def format_range(bounds: Range, evidence: Evidence) -> Guess | None:
    """Returns the line for the open sides of `bounds`, if there are any."""
    subject = evidence.format_magnitude(bounds.variable)
    low, high = format_number(bounds.low), format_number(bounds.high)
    if bounds.is_low_open and bounds.is_high_open and low == high:
        return Guess(f"{subject} = {low}", _explain_range(bounds))
    terms = [low] * bounds.is_low_open + [subject] + [high] * bounds.is_high_open
    return Guess(" <= ".join(terms), _explain_range(bounds)) if len(terms) > 1 else None


def format_number(number: int | Decimal) -> str:
    text = f"{number:f}" if isinstance(number, Decimal) else str(number)
    significand = text.rstrip("0")
    is_large_power = significand in ("1", "-1") and len(text) - len(significand) >= 6
    return f"{significand}0^{len(text) - len(significand)}" if is_large_power else text


def _create_range(variable: Variable, evidence: Evidence, stated: StatedConstraints) -> Range:
    lower, upper = stated.find_limit(variable, -1), stated.find_limit(variable, 1)
    is_size = variable in evidence.count_variables or variable.kind == "string"
    magnitudes = evidence.list_magnitudes(variable)
    observed = (min(magnitudes), max(magnitudes)) if magnitudes else None
    low, high = observed or (1, DEFAULT_MAX_SIZE if is_size else DEFAULT_MAX_VALUE)
    if lower and lower.constant is not None:
        low = floor(lower.constant)
        high = high if observed or low < high else 2 * low
    if upper and upper.constant is not None:
        high = ceil(upper.constant)
        low = low if lower or low < high else min(1, high - 1) if observed else -abs(high) - 1
        low = max(low, 1) if variable.kind == "string" else low
    if variable in evidence.count_variables and not lower:
        low = min(low, 1 if evidence.is_case_count(variable) else SMALL_SIZE)
    if variable in evidence.count_variables and not upper and _is_count_certain(variable, evidence):
        high = max(high, LARGE_SIZE)
    if max(high, -low) >= MAX_EXACT_BOUND:
        magnitude = 10 ** len(str(int(max(high, -low))))
        low, high = (-magnitude if low < 0 else min(low, 1)), magnitude
    return Range(variable, low, high, not lower, not upper, is_size, observed)


def _is_count_certain(variable: Variable, evidence: Evidence) -> bool:
    """Whether the samples show a count at work. A table's width may equal one by coincidence."""
    values = set(evidence.get_column(variable))
    if values == {1} and variable.name in evidence.roles.count_names:
        return True
    row_loops = (
        loop for loop in evidence.loops if loop.is_inline and loop.parent and loop.parent.index
    )
    is_width = any(variable in list_count_variables(loop) for loop in row_loops)
    return len(values) > 1 or max(values, default=0) > (MAX_TABLE_WIDTH if is_width else 1)


def _widen_ranges(ranges: list[Range], evidence: Evidence) -> Iterator[None]:
    """Yields before each step. The safest are first: upper bounds, and elements before sizes."""
    ranges = [each for each in ranges if not _is_flag(each, evidence)]
    values = [each for each in ranges if not each.is_size]
    groups = (
        [each for each in values if each.variable.loops],
        [each for each in ranges if each.is_size],
        [each for each in values if not each.variable.loops],
    )
    for maximum, group in product(WIDER_MAXIMA, groups):
        yield
        for each in group:
            each.high = max(each.high, maximum) if each.is_high_open else each.high
    for group in groups:
        yield
        for each in group:
            if each.is_low_open:
                each.low = min(each.low, max(1, int(each.high) - WIDER_MAXIMA[-1]))


def _is_flag(bounds: Range, evidence: Evidence) -> bool:
    """Whether the samples repeat the few values of the range, or it may count unseen cases."""
    variable = bounds.variable
    if bounds.is_size:
        return False
    first, *others = evidence.variables
    is_first_line = variable is first and others and others[0].line > variable.line
    if (is_first_line and bounds.observed == (1, 1)) or (
        variable.rank and bounds.observed == (0, 1)
    ):
        return True
    return variable.kind == "integer" and len(evidence.get_column(variable)) >= 2 * (
        bounds.high - bounds.low + 2
    )


def _estimate_bits(bounds: Range, evidence: Evidence, stated: StatedConstraints) -> float:
    """Returns about the base-2 logarithm of the number of choices for the variable in one input."""
    variable, column = bounds.variable, evidence.get_column(bounds.variable)
    if stated.has_constraint(variable, Membership):
        bits = log2(max(1, len(set(column))))
    elif variable.kind == "string":
        bits = min(max(int(bounds.high), 0), MAX_ESTIMATED_LENGTH) * log2(
            max(1, len(set("".join(column[:100]))))
        )
    else:
        decimals = -min(
            (x.as_tuple().exponent for x in column[:100] if variable.kind == "real"), default=0
        )
        bits = log2(max(0, int((bounds.high - bounds.low) * 10**decimals)) + 1)
    multiplicity = len(column) / len(evidence.sample_values) if column else 1
    if stated.has_constraint(variable, Property):  # Such as an order, which leaves few choices.
        bits /= 2
    return bits * max(1, multiplicity * 0.75)


def _explain_range(bounds: Range) -> Message:
    if not bounds.observed:
        return Message("guess.default")
    low, high = bounds.observed
    is_exact = (low == bounds.low or not bounds.is_low_open) and (
        high == bounds.high or not bounds.is_high_open
    )
    return Message("guess.range") if is_exact else Message("guess.wider_range")
