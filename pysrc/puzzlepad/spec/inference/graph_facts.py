"""Finds the arguments of `tree(@)` and `graph(@)` in a layout."""

import re
from collections.abc import Iterator, Mapping

from puzzlepad.spec.inference.codes import resolve_code
from puzzlepad.spec.inference.outline import Slot
from puzzlepad.spec.inference.readings import SUBJECT
from puzzlepad.spec.model import (
    InputSpec,
    Loop,
    Variable,
    get_table_variables,
    make_reference,
    walk_expression,
    walk_layout,
)

OPEN_GRAPH = re.compile(rf"(graph|tree)\({SUBJECT}\)(.*)")
_VERTEX_NOUNS = frozenset({"vertex", "node"})
_EDGE_NOUNS = frozenset({"edge", "parent"})


def list_graph_codes(
    code: str, spec: InputSpec, slots: Mapping[str, Slot], reading_index: int
) -> Iterator[str]:
    """Yields `code`, which matches OPEN_GRAPH, with each choice of arguments, likeliest first."""
    match = OPEN_GRAPH.fullmatch(code)
    assert match
    function, attributes = match.groups()
    loops = [node for node in walk_layout(spec.layout) if isinstance(node, Loop) and node.count]
    options = []
    for loop in loops:
        columns = [each for each in get_table_variables(loop) if each.kind == "integer"][:2]
        column_slots = [slots[each.name] for each in columns if each.name in slots]
        is_edge_list = any(slot.nouns & _EDGE_NOUNS for slot in column_slots)
        is_mentioned = any(reading_index in slot.reading_indices for slot in column_slots)
        for counter in _list_scalars(spec, loop) if columns else ():
            is_tree_size = loop.count == resolve_code(
                f"{counter.name} - 1", spec.variables, loop.chain[:-1]
            )
            is_own_count = loop.count == make_reference(counter)
            if function == "graph" and not is_tree_size and _is_used_by_count(counter, loop):
                continue
            suffixes = _list_suffixes(function, len(columns), is_tree_size, is_own_count)
            slot = slots.get(counter.name)
            counts_vertices = bool(slot and slot.counted_nouns & _VERTEX_NOUNS)
            rank = (is_tree_size, len(columns), is_edge_list, is_mentioned, counts_vertices)
            arguments = ", ".join(each.name for each in (counter, *columns))
            options += [(rank, f"{function}({arguments})", suffix) for suffix in suffixes]
    for _, head, suffix in sorted(options, key=lambda option: option[0], reverse=True)[:4]:
        yield append_attribute(head + attributes, suffix) if suffix else head + attributes


def append_attribute(code: str, attribute: str) -> str:
    return f"{code}{',' if ':' in code else ':'} {attribute}"


def _list_suffixes(
    function: str, column_count: int, is_tree_size: bool, is_own_count: bool
) -> list[str]:
    """Returns the extra attribute of each way in which a table can hold the graph."""
    if function == "tree" and column_count == 1:
        return [""] if is_tree_size else ["root 0", "root -1"] if is_own_count else []
    return [""] if column_count == 2 else []


def _is_used_by_count(variable: Variable, loop: Loop) -> bool:
    return loop.count is not None and make_reference(variable) in walk_expression(loop.count)


def _list_scalars(spec: InputSpec, loop: Loop) -> list[Variable]:
    """Returns the integers that precede `loop` in the same case."""
    return [
        variable
        for variable in spec.variables.values()
        if variable.kind == "integer"
        and variable.loops == loop.chain[:-1]
        and variable.line < loop.line
    ]
