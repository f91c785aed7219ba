"""Finds the tables and arrays that look like a graph's edges or a tree's parents."""

from collections.abc import Iterator
from itertools import pairwise
from operator import le
from typing import NamedTuple

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.evidence import Evidence, Proposal, list_count_variables
from puzzlepad.spec.model import Loop, Variable, get_table_variables

MAX_EDGE_COLUMNS = 5
MAX_VERTEX_COUNT_CHOICES = 3

# The ways to read an array of parents, by its minimum.
_PARENT_ATTRIBUTES: dict[int, list[tuple[str, ...]]] = {
    1: [()],
    0: [("0-based",), ("root 0",)],
    -1: [("root -1",), ("root -1", "0-based")],
}


class GraphShape(NamedTuple):
    """A `graph` or `tree` line that all samples satisfy."""

    head: str  # Such as "graph(N, U, V)".
    attributes: tuple[str, ...]  # Those that say how to read it, such as "0-based".
    size: Variable
    columns: tuple[Variable, ...]

    @property
    def optional_properties(self) -> list[list[str]]:
        """Independent groups of properties. In each, the first implies the others."""
        if self.head.startswith("tree"):
            return [["directed"]] if len(self.columns) == 2 else []
        return [["simple", "no loops", "no parallel edges"], ["connected"], ["directed, acyclic"]]

    def format_code(self, *properties: str) -> str:
        attributes = ", ".join((*properties, *self.attributes))
        return f"{self.head}: {attributes}" if attributes else self.head


def list_graph_shapes(evidence: Evidence) -> Iterator[GraphShape]:
    """Yields at most one shape for each loop."""
    for loop in evidence.loops:
        shapes = _list_loop_shapes(loop, evidence)
        if shape := next((x for x in shapes if evidence.is_satisfied(x.format_code())), None):
            yield shape


def propose_graph(shape: GraphShape, evidence: Evidence) -> Proposal:
    """Returns `shape` with each property that all samples have."""
    satisfied = (
        next((x for x in properties if evidence.is_satisfied(shape.format_code(x))), "")
        for properties in shape.optional_properties
    )
    code = shape.format_code(*filter(None, satisfied))
    return Proposal([code], Message("guess.graph"), 0.3, len(evidence.get_column(shape.columns[0])))


def list_graph_proposals(evidence: Evidence) -> Iterator[Proposal]:
    """Yields each graph without properties, and then with each property alone."""
    for shape in list_graph_shapes(evidence):
        yield Proposal([shape.format_code()], Message("guess.graph"))
        for index, properties in enumerate(shape.optional_properties):
            codes = list(map(shape.format_code, properties))
            yield Proposal(codes, Message("guess.graph"), 0.5**index)


def _list_loop_shapes(loop: Loop, evidence: Evidence) -> Iterator[GraphShape]:
    columns = get_table_variables(loop)
    if (
        not 1 <= len(columns) <= MAX_EDGE_COLUMNS
        or len(columns[0].loops) < 1
        or columns[0].rank > 1
        or columns[0].name in evidence.roles.coordinate_names
    ):
        return
    own_counts = list_count_variables(loop)
    scalars = [x for x in evidence.list_outer_scalars(columns[0]) if x.loops != columns[0].loops]
    scalars.sort(key=lambda scalar: -len(scalar.loops))
    for size in scalars[:MAX_VERTEX_COUNT_CHOICES]:
        if len(columns) == 1 and size in own_counts:
            yield from _list_parent_shapes(size, columns[0], evidence)
        for source, target in list(pairwise(columns))[:1]:
            if source.kind == target.kind == "integer":
                yield from _list_edge_shapes(size, source, target, evidence, size in own_counts)


def _list_parent_shapes(
    size: Variable, parents: Variable, evidence: Evidence
) -> Iterator[GraphShape]:
    column = evidence.get_column(parents)
    if parents.kind != "integer" or len(column) < 3 or max(column) > max(evidence.get_column(size)):
        return
    for attributes in _PARENT_ATTRIBUTES.get(min(column), ()):
        yield GraphShape(f"tree({size.name}, {parents.name})", attributes, size, (parents,))


def _list_edge_shapes(
    size: Variable, source: Variable, target: Variable, evidence: Evidence, is_own_count: bool
) -> Iterator[GraphShape]:
    vertices = {*evidence.get_column(source), *evidence.get_column(target)}
    attributes = ("0-based",) if 0 in vertices else ()
    arguments = f"({size.name}, {source.name}, {target.name})"
    min_size, sources = min(evidence.get_column(size), default=1), evidence.get_column(source)
    has_types = len(sources) > 2 and max(sources) <= min(2, min_size // 4)  # As queries have.
    is_dense = 2 * len(vertices) >= min_size > 0 and not has_types
    if is_own_count:
        yield GraphShape(f"tree{arguments}", attributes, size, (source, target))
    elif is_dense and not _are_range_queries(size, source, target, evidence):
        yield GraphShape(f"graph{arguments}", attributes, size, (source, target))


def _are_range_queries(
    size: Variable, source: Variable, target: Variable, evidence: Evidence
) -> bool:
    """Whether the pairs are ordered, and follow an array of `size` elements that they may index."""
    earlier_loops = evidence.loops[: evidence.loops.index(source.loops[-1])]
    has_array = any(size in list_count_variables(loop) for loop in earlier_loops)
    return has_array and all(map(le, evidence.get_column(source), evidence.get_column(target)))
