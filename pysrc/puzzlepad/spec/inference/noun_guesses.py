"""Guesses the limits that a statement implies by its nouns, but does not state."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.codes import list_counters, write_reference
from puzzlepad.spec.inference.draft import Entry
from puzzlepad.spec.inference.outline import Slot
from puzzlepad.spec.inference.samples.evidence import StatedRoles
from puzzlepad.spec.inference.samples.stated import StatedConstraints
from puzzlepad.spec.model import (
    Graph,
    InputSpec,
    Loop,
    Property,
    Variable,
    get_table_variables,
    make_reference,
    walk_layout,
)

_IDENTIFIER_NOUNS = frozenset({"number", "index", "vertex"})
_EDGE_NOUNS = _IDENTIFIER_NOUNS | {"edge"}
_START_NOUNS = frozenset({"start", "starting", "begin", "시작"})
_END_NOUNS = frozenset({"end", "ending", "finish", "끝", "종료"})
_LENGTH_NOUNS = frozenset({"length", "size", "width", "column"})
_CELL_NOUNS = frozenset({"row", "위치", "행"})
_COORDINATE_NOUNS = _CELL_NOUNS | {"coordinate"}


def find_stated_roles(slots: Mapping[str, Slot]) -> StatedRoles:
    return StatedRoles(
        count_names=frozenset(name for name, slot in slots.items() if slot.counted_nouns),
        coordinate_names=frozenset(
            name
            for name, slot in slots.items()
            if slot.nouns & _COORDINATE_NOUNS and not slot.nouns & {"vertex", "edge"}
        ),
    )


def list_noun_guesses(spec: InputSpec, slots: Mapping[str, Slot]) -> Iterator[list[Entry]]:
    """Yields the alternatives, likeliest first, for each limit that `spec` leaves open."""
    stated = StatedConstraints(spec.variables, spec.constraints)
    loop_counters = list_counters(spec)
    scalars: dict[str, Slot] = {}
    for name, variable in spec.variables.items():
        slot = slots.get(name)
        if not slot:
            continue
        if not stated.find_limit(variable, 1):
            reference = write_reference(variable, spec.variables)
            if variable.kind == "string":
                unused = {key: each for key, each in scalars.items() if key not in loop_counters}
                yield _list_lengths(reference, unused)
            elif (slot.nouns & _IDENTIFIER_NOUNS or slot.count == "2") and not slot.counted_nouns:
                yield _list_identifier_ranges(reference, slot, scalars)
            if variable.rank and variable.kind == "integer" and slot.nouns & _CELL_NOUNS:
                yield _list_cell_ranges(reference, scalars)
        if variable.kind == "integer" and not variable.rank:
            scalars[name] = slot
    for loop in (node for node in walk_layout(spec.layout) if isinstance(node, Loop)):
        ends = get_table_variables(loop)[:2]
        if loop.index and len(ends) == 2 and _may_have_loops(spec, stated, ends, slots):
            code = " != ".join(write_reference(end, spec.variables) for end in ends)
            yield [Entry(code, doubt=Message("infer.guess.no_loops"))]
    yield from ([entry] for entry in _list_interval_orders(spec, stated, slots))
    yield from _list_empty_diagonals(spec)


def list_minimum_sizes(spec: InputSpec) -> Iterator[Entry]:
    """Starts a count or a length at its smallest, if the statement gives only its upper limit."""
    stated = StatedConstraints(spec.variables, spec.constraints)
    counters = list_counters(spec)
    vertex_counts = [each.vertex_count for each in spec.constraints if isinstance(each, Graph)]
    for name, variable in spec.variables.items():
        is_size = name in counters or variable.kind == "string"
        if is_size and stated.find_limit(variable, 1) and not stated.find_limit(variable, -1):
            reference = write_reference(variable, spec.variables)
            size = f"|{reference}|" if variable.kind == "string" else reference
            minimum = 2 if make_reference(variable) in vertex_counts else 1
            yield Entry(f"{minimum} <= {size}", doubt=Message("infer.guess.minimum"))


def _may_have_loops(
    spec: InputSpec, stated: StatedConstraints, ends: Sequence[Variable], slots: Mapping[str, Slot]
) -> bool:
    """Whether `ends` seem to be an edge's, and nothing says if they may be equal."""
    graphs = [x for x in spec.constraints if isinstance(x, Graph) and x.source is ends[0]]
    if graphs:
        return not any(graph.properties & {"tree", "acyclic", "no loops"} for graph in graphs)
    nouns = {noun for end in ends if end.name in slots for noun in slots[end.name].nouns}
    limits = [stated.find_limit(end, 1) for end in ends]
    are_identifiers = not any(limit and limit.constant is not None for limit in limits)
    return bool(nouns & _EDGE_NOUNS) and are_identifiers and not stated.are_compared(*ends)


def _list_interval_orders(
    spec: InputSpec, stated: StatedConstraints, slots: Mapping[str, Slot]
) -> Iterator[Entry]:
    """A start likely does not exceed the end that follows it, unless both are vertices."""
    numbers = [x for x in spec.variables.values() if x.kind != "string" and x.name in slots]
    for start, end in pairwise(numbers):
        nouns = slots[start.name].nouns, slots[end.name].nouns
        is_interval = nouns[0] & _START_NOUNS and nouns[1] & _END_NOUNS and start.loops == end.loops
        is_edge = nouns[0] & _EDGE_NOUNS or stated.has_constraint(start, Graph)
        if is_interval and not is_edge and not stated.are_compared(start, end):
            code = " <= ".join(write_reference(each, spec.variables) for each in (start, end))
            yield Entry(code, doubt=Message("infer.guess.interval"))


def _list_empty_diagonals(spec: InputSpec) -> Iterator[list[Entry]]:
    """A symmetric matrix is likely a graph's, and has no loops."""
    for each in spec.constraints:
        if isinstance(each, Property) and each.name == "symmetric":
            code = f"{each.variables[0].name}_{{i,i}} = 0"
            yield [Entry(code, doubt=Message("infer.guess.no_loops"))]


def _list_lengths(reference: str, scalars: dict[str, Slot]) -> list[Entry]:
    """A size that counts no lines or elements is likely the length of a later string."""
    return [
        Entry(f"|{reference}| = {name}", doubt=Message("infer.guess.length", name=name))
        for name, slot in scalars.items()
        if slot.counted_nouns or slot.nouns & _LENGTH_NOUNS
    ]


def _list_cell_ranges(reference: str, scalars: dict[str, Slot]) -> list[Entry]:
    """A position is likely within the size of the board, if only one size is given."""
    names = [name for name, slot in scalars.items() if slot.nouns & {"size", "크기"}]
    return [
        Entry(f"1 <= {reference} <= {name}", doubt=Message("guess.relation"))
        for name in names
        if len(names) == 1
    ]


def _list_identifier_ranges(reference: str, slot: Slot, scalars: dict[str, Slot]) -> list[Entry]:
    """The number of a city is likely within the count of cities."""
    return [
        Entry(code, doubt=Message("infer.guess.identifier", name=name))
        for name, counter in scalars.items()
        if counter.counted_nouns & slot.nouns
        for code in (f"1 <= {reference} <= {name}", f"0 <= {reference} < {name}")
    ]
