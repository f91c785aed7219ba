"""Proposes promises about a grid of numbers or characters: its border, corners and diagonal."""

from collections.abc import Iterator
from typing import Any

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.candidates import quote_string
from puzzlepad.spec.inference.samples.evidence import Evidence, Proposal
from puzzlepad.spec.inference.samples.ranges import format_number
from puzzlepad.spec.model import Loop, Reference, Variable

MIN_BORDER_SIZE = 4  # Rows or columns. In a smaller grid nearly all cells are on the border.


def list_grid_proposals(variable: Variable, evidence: Evidence) -> Iterator[Proposal]:
    is_string = variable.kind == "string"
    rows = evidence.get_column(variable) if is_string else evidence.list_groups(variable)
    cells = {cell for row in rows for cell in row} if variable.rank == 2 - is_string else ()
    if len(cells) < 2 or not rows[0]:
        return
    name, reason, size = variable.name, Message("guess.property"), max(map(len, rows))
    first_cell = format_cell(rows[0][0])
    height = _get_count_name(variable.loops[-variable.rank])
    width = _find_width(variable, evidence) if is_string else _get_count_name(variable.loops[-1])
    if not height or not width:
        return
    if evidence.is_satisfied(f"{height} = {width}"):
        yield Proposal([f"{name}_{{i,i}} = {first_cell}"], reason, 0.03, size)
        yield Proposal([f"{name}: symmetric"], reason, 0.05, size)
    sides = [f"{name}_{{i,{index}}} = {first_cell}" for index in (1, width)]
    sides += [
        f"count({name}_{{{index}}}, {first_cell}) = {width}"
        if is_string
        else f"{name}_{{{index},j}} = {first_cell}"
        for index in (1, height)
    ]
    if size >= MIN_BORDER_SIZE and evidence.is_satisfied(border := "; ".join(sides)):
        yield Proposal([border], Message("guess.border"), 0.05, size)
    elif height != width or not evidence.is_satisfied(f"{name}_{{i,i}} = {first_cell}"):
        corners = f"{name}_{{1,1}} = {first_cell}; {name}_{{{height},{width}}} = {first_cell}"
        yield Proposal([corners], reason, 0.03, len(evidence.sample_values))


def format_cell(cell: Any) -> str:
    return quote_string(cell) if isinstance(cell, str) else format_number(cell)


def _get_count_name(loop: Loop) -> str | None:
    return loop.count.variable.name if isinstance(loop.count, Reference) else None


def _find_width(variable: Variable, evidence: Evidence) -> str | None:
    """Returns the last scalar that is the length of each string of `variable`."""
    length = evidence.format_magnitude(variable)
    names = (scalar.name for scalar in reversed(evidence.list_outer_scalars(variable)))
    return next((name for name in names if evidence.is_satisfied(f"{length} = {name}")), None)
