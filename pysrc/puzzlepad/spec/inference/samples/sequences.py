"""Proposes promises about whole arrays, columns and grids: order and distinctness."""

from collections.abc import Iterator, Sequence
from math import lgamma, log, log2
from typing import Any

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.evidence import Evidence, Proposal
from puzzlepad.spec.inference.samples.strings import have_equal_lengths
from puzzlepad.spec.model import Variable, get_table_variables

MAX_SCORED_VALUES = 200  # Of one array. They give the odds; the check reads all values.
IRREGULAR_WIDTH = 8  # Weights a value of a query or a ragged row like one of so many columns.


def list_sequence_proposals(variable: Variable, evidence: Evidence) -> Iterator[Proposal]:
    """Yields the properties of the elements of `variable`. Each excludes or implies later ones."""
    groups, name = evidence.list_groups(variable), variable.name
    groups = [group[:MAX_SCORED_VALUES] for group in groups[:MAX_SCORED_VALUES]]
    if not variable.rank or not any(len(group) > 1 for group in groups):
        return
    reason, is_string = Message("guess.property"), variable.kind == "string"
    width = len(get_table_variables(variable.loops[-1])) or IRREGULAR_WIDTH
    collision_bits = _measure_collision_bits(groups, variable)
    is_identity = all(group == list(range(1, len(group) + 1)) for group in groups)
    is_column = variable.kind == "integer" and variable.rank == 1 and width < IRREGULAR_WIDTH
    if (
        is_column
        and not (is_identity and width == 1)
        and min(evidence.get_column(variable)) in (0, 1)
    ):
        base = ", 0-based" * (0 in evidence.get_column(variable))
        code = f"{name}: permutation{base}{', increasing' * is_identity}"
        yield Proposal([code], reason, 0.04 / width, collision_bits)
    if (
        not is_string and not is_identity
    ):  # Samples are often sorted by habit, so half of the order is no evidence.
        order_bits = sum(lgamma(len(set(group)) + 1) for group in groups) / log(2) / 2
        codes = [f"{name}: {x}" for x in ("increasing", "decreasing", "sorted", "nonincreasing")]
        yield Proposal(codes, reason, 0.02, order_bits)
    if variable.rank == 2 and variable.kind == "integer":
        row = f"{name}_{evidence.index_names[0]}"
        yield Proposal([f"{row}: distinct"], reason, 0.01, collision_bits)
    if variable.rank > 1 and len(groups) == len(evidence.sample_values):
        return  # One row of a grid is no evidence that all of its rows share no value.
    is_grid = is_string and all(map(have_equal_lengths, groups))
    prior = 0.02 if is_grid else 0.2 if is_string else 0.08 / width**2
    yield Proposal([f"{name}: distinct"], reason, prior, collision_bits)


def list_row_proposals(evidence: Evidence) -> Iterator[tuple[tuple[Variable, ...], Proposal]]:
    """Yields, for each table, that its rows differ in their first two columns."""
    for loop in evidence.loops:
        columns = get_table_variables(loop)
        if len(columns) < 2 or not columns[0].rank:
            continue
        first, second = (evidence.get_column(each) for each in columns[:2])
        cell_count = max(1, len(set(first)) * len(set(second)))
        bits = (
            len(first)
            * (max(map(len, evidence.list_groups(columns[0])), default=1) - 1)
            / cell_count
        )
        code = f"({columns[0].name}, {columns[1].name}): distinct"
        yield (
            columns[:2],
            Proposal([code], Message("guess.property"), 0.3 / len(columns) ** 2, bits),
        )


def _measure_collision_bits(groups: Sequence[list[Any]], variable: Variable) -> float:
    """Returns how unlikely it is that uniform values of each group's range are all different."""
    if variable.kind != "integer":
        return 0
    bits = 0.0
    for group in filter(None, groups):
        span = max(max(group) - min(group) + 1, len(group))
        bits -= sum(log2(1 - index / span) for index in range(len(group)))
    return bits
