"""Proposes promises about single numbers: bounds by other values, order, and gaps in a range."""

from collections.abc import Iterator
from itertools import combinations
from math import gcd, log, log2

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.evidence import Evidence, Proposal, list_count_variables
from puzzlepad.spec.inference.samples.ranges import format_number
from puzzlepad.spec.model import Variable, get_table_variables

MAX_RELATED_VARIABLES = 10  # Of one loop, or outside all loops.
MAX_BOUND_CHOICES = 4
MAX_MEMBERS = 5
MAX_COUNTED_ROWS = 100
EQUAL_COUNTS = Message("guess.equal_counts")


def list_bound_proposals(variable: Variable, evidence: Evidence) -> Iterator[Proposal]:
    """Yields the upper bounds of an element by an earlier scalar, the tightest first."""
    column, name = evidence.get_column(variable), evidence.format_variable(variable)
    if variable.kind != "integer" or not column or (maximum := max(column)) < 2:
        return
    blocks = variable.loops[: len(variable.loops) - variable.rank]
    case_counts = [each for loop in blocks for each in list_count_variables(loop)]
    scalars = [x for x in evidence.list_outer_scalars(variable) if x.loops != variable.loops]
    scalars = [scalar for scalar in scalars if scalar not in case_counts]
    maxima = {scalar: max(evidence.get_column(scalar), default=0) for scalar in scalars}
    scalars = sorted((x for x in scalars if maxima[x] >= maximum), key=maxima.__getitem__)
    for index, scalar in enumerate(scalars[:MAX_BOUND_CHOICES]):
        operators = ("<", "<=") if min(column) == 0 else ("<=",)
        codes = [f"{name} {operator} {scalar.name}" for operator in operators]
        bits = min(len(set(column[:MAX_COUNTED_ROWS])), 5) - min(
            3, log2(maxima[scalar]) - log2(maximum)
        )
        yield Proposal(codes, Message("guess.relation"), 0.1 / 16**index, bits)


def list_index_proposals(variable: Variable, evidence: Evidence) -> Iterator[Proposal]:
    """Yields that each element is below its index as a parent is, or is its index, or is not."""
    column = evidence.get_column(variable)[:MAX_COUNTED_ROWS]
    if variable.kind != "integer" or variable.rank != 1 or len(set(column)) < 2:
        return
    name, index = evidence.format_variable(variable), evidence.index_names[0]
    reason, groups = Message("guess.relation"), evidence.list_groups(variable)[:MAX_COUNTED_ROWS]
    if len(set(column)) > 2 and min(column) >= -1:
        yield Proposal([f"{name} < {index}"], reason, 0.02, min(len(column), 8))
    if not get_table_variables(variable.loops[-1]):  # In a table, it is a sorted permutation.
        yield Proposal([f"{name} = {index}"], reason, 0.02, min(len(column), 8))
    # An array of random indices has a fixed point two times in three.
    index_array_count = sum(len(x) > 1 and 1 <= min(x) <= max(x) <= len(x) for x in groups)
    yield Proposal([f"{name} != {index}"], reason, 0.01, 1.4 * index_array_count)


def list_size_proposals(evidence: Evidence) -> Iterator[Proposal]:
    """Yields the equations between counts. While one holds, the layout may confuse its sides."""
    counts = [each for each in evidence.variables if each in evidence.count_variables]
    for index, second in enumerate(counts[:MAX_RELATED_VARIABLES]):
        peers = [x for x in counts[:index] if x.loops == second.loops and not x.rank]
        codes = [f"{second.name} = {first.name}" for first in peers]
        yield Proposal(codes, EQUAL_COUNTS, 0.25)


def list_order_proposals(evidence: Evidence) -> Iterator[tuple[tuple[Variable, ...], Proposal]]:
    """Yields the comparisons between two numbers of one row, or between two scalars."""
    for pair, group in _list_pairs(evidence):
        yield from ((pair, each) for each in _list_pair_proposals(*pair, group, evidence))


def list_divisor_proposals(evidence: Evidence) -> Iterator[Proposal]:
    """Yields that one of two integers or lengths divides the other."""
    for pair, _ in _list_pairs(evidence):
        xs, ys = (evidence.list_magnitudes(each)[:MAX_COUNTED_ROWS] for each in pair)
        divisors = {min(row) for row in zip(xs, ys, strict=False) if row[0] != row[1]}
        if all(each.kind != "real" for each in pair) and min(*xs, *ys) > 0:
            left, right = map(evidence.format_magnitude, pair)
            bits = sum(log2(each // gcd(each, 10)) for each in divisors)  # Tens are a habit.
            codes = [f"{right} % {left} = 0", f"{left} % {right} = 0"]
            yield Proposal(codes, Message("guess.relation"), 0.005, bits)


def list_value_proposals(variable: Variable, evidence: Evidence) -> Iterator[Proposal]:
    """Yields the gaps in the range of a number: a few members, a divisor, or no zero."""
    column, name = evidence.get_column(variable), evidence.format_variable(variable)
    if variable.kind == "string" or not column:
        return
    column = column[:MAX_COUNTED_ROWS]
    members, reason = sorted(set(column)), Message("guess.property")
    span = int((members[-1] - members[0]) * (10 if variable.kind == "real" else 1)) + 1
    repeat_count = len(column) - len(members)
    if 1 < len(members) <= min(MAX_MEMBERS, span - 1, repeat_count) and variable.loops:
        code = f"{name} in {{{', '.join(map(format_number, members))}}}"
        bits = repeat_count * min(4, log2(span) - log2(len(members)))
        yield Proposal([code], Message("guess.form"), 0.002, bits)
    if variable.kind == "real":
        return
    divisor = gcd(*members)
    if divisor > 2:  # Samples favour round numbers.
        bits = (len(members) - 1) * log2(max(2, divisor // gcd(divisor, 10**18)))
        prior = 0.0005 if divisor == 5 else 0.004
        yield Proposal([f"{name} % {divisor} = 0"], reason, prior, bits)
    else:
        yield Proposal(
            [f"{variable.name}: even", f"{variable.name}: odd"], reason, 0.012, len(members)
        )
    prime_bits = sum(log2(log(each)) for each in members if each > 2)
    yield Proposal([f"{variable.name}: prime"], reason, 0.004, prime_bits)
    if members[0] < 0 < members[-1]:
        yield Proposal([f"{name} != 0"], reason, 0.06, len(column) / span)


def _list_pairs(evidence: Evidence) -> Iterator[tuple[tuple[Variable, Variable], list[Variable]]]:
    """Yields two values of the same loops, not both strings, and all values of those loops."""
    groups: dict[object, list[Variable]] = {}
    for variable in evidence.variables:
        if evidence.get_column(variable) and not (variable.kind == "string" and variable.rank):
            groups.setdefault(variable.loops, []).append(variable)
    for group in groups.values():
        for pair in combinations(group[:MAX_RELATED_VARIABLES], 2):
            if pair[0].kind != "string" or pair[1].kind != "string":
                yield pair, group


def _list_pair_proposals(
    first: Variable, second: Variable, group: list[Variable], evidence: Evidence
) -> Iterator[Proposal]:
    """Compares the values, or for a string its length."""
    left, right = map(evidence.format_magnitude, (first, second))
    xs, ys = (evidence.list_magnitudes(each)[:MAX_COUNTED_ROWS] for each in (first, second))
    rows = {(x, y) for x, y in zip(xs, ys, strict=False) if x != y}
    are_overlapping = max(min(xs), min(ys)) <= min(max(xs), max(ys))
    bits = len(rows) if are_overlapping else min(len(rows), 2)  # Else the ranges explain the order.
    prior = _estimate_pair_prior(first, second, group, evidence)
    if not rows and {first, second} <= evidence.count_variables:
        return  # See `list_size_proposals`.
    if first.rank:
        prior /= 2 if are_overlapping else 16
    reason = Message("guess.relation")
    descending_prior = prior / 4 if first.rank else prior  # As in `N K`, but not in `L_i R_i`.
    yield Proposal([f"{right} < {left}", f"{right} <= {left}"], reason, descending_prior, bits)
    yield Proposal([f"{left} < {right}", f"{left} <= {right}"], reason, prior / 2, bits)
    if are_overlapping and first.line == second.line and len({x < y for x, y in rows}) > 1:
        yield Proposal([f"{left} != {right}"], reason, prior / 3, 1.5 * bits / len({*xs, *ys}))


def _estimate_pair_prior(
    first: Variable, second: Variable, group: list[Variable], evidence: Evidence
) -> float:
    """Returns about how often a problem orders two such values: neighbours most often."""
    line_width = sum(each.line == first.line for each in group)
    prior = 0.4 / max(2, line_width) / (group.index(second) - group.index(first))
    if first.line != second.line and first.kind == second.kind:
        prior /= 3
    return prior / 8 if {first, second} <= evidence.count_variables else prior
