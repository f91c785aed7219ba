"""Finds how many test cases an input has, and the size that it starts with."""

from functools import lru_cache
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.samples.input_layout import list_input_layouts
from puzzlepad.spec.model import InputSpec, Line, Loop, Node, Values, Variable
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.shrink.cells import read_cells
from puzzlepad.spec.shrink.dimensions import InputStructure


class InputOutline(NamedTuple):
    case_count: int
    leading_size: int | None  # The first value of the first case, if it counts items or vertices.


class _Inference(NamedTuple):
    spec: InputSpec
    outline: InputOutline


def find_outline(text: str, spec: InputSpec | None, original: str | None) -> InputOutline | None:
    """Reads `text` by `spec`, or else by an unambiguous inferred layout.

    `original` is the input that `text` was shrunk from, which is better evidence of the layout.
    """
    if spec and (outline := _read_outline(spec, text, is_inferred=False)):
        return outline
    inference = _infer_outline(original) if original and original != text else None
    if inference and (outline := _read_outline(inference.spec, text, is_inferred=True)):
        return outline
    inference = _infer_outline(text)
    return inference.outline if inference else None


def _read_outline(spec: InputSpec, text: str, *, is_inferred: bool) -> InputOutline | None:
    try:
        return _make_outline(spec, read_input(spec, text), is_inferred=is_inferred)
    except InputError:
        return None


@lru_cache(maxsize=4)
def _infer_outline(text: str) -> _Inference | None:
    """Returns None if a layout that is about as likely as the best one contradicts it."""
    if not (layouts := list_input_layouts(text)):
        return None
    best, *others = (_make_outline(each.spec, each.values, is_inferred=True) for each in layouts)
    agreeing = (best, best._replace(leading_size=None))
    return _Inference(layouts[0].spec, best) if all(x in agreeing for x in others) else None


def _make_outline(spec: InputSpec, values: Values, *, is_inferred: bool) -> InputOutline:
    sizes = InputStructure(spec, is_inferred=is_inferred).size_variables
    loop = _find_outer_loop(spec.layout)
    # Without a size of their own, inferred cases look like the items or queries of a single case.
    has_sizes = any(size.loops == (loop,) for size in sizes)
    if loop and (has_sizes or (loop.index is None and not is_inferred)):
        case_count, first = len(values[loop.names[0]]), spec.variables.get(loop.names[0])
    else:
        case_count, first = 1, _find_first_variable(spec, values, sizes)
    first_values = read_cells(values, first).values() if first and first in sizes else ()
    return InputOutline(case_count, next(map(int, first_values), None))


def _find_first_variable(spec: InputSpec, values: Values, sizes: list[Variable]) -> Variable | None:
    """Skips a first line "1" that counts nothing, which is how a single case is inferred."""
    variables = list(spec.variables.values())
    match spec.layout:
        case (Line(items=(Variable() as first,)), Line(), *_) if first not in sizes:
            variables = variables[values[first.name] == 1 :]
    return variables[0] if variables else None


def _find_outer_loop(layout: tuple[Node, ...]) -> Loop | None:
    """Returns the loop that is the whole input, except for a first line with its count."""
    match layout:
        case (Line(items=(Variable(),)), Loop() as loop) if loop.count:
            return loop
        case (Loop() as loop,):
            return loop
    return None
