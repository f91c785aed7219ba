"""Reads the edges of a spec's graph, and checks its properties in near-linear time."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from puzzlepad.spec.evaluation import Scope
from puzzlepad.spec.model import Graph, GraphProperty

Edge = tuple[int, int]


class DisjointSets:
    """Union-find over any integers, so that its size does not depend on the vertex count."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def find_root(self, item: int) -> int:
        parents = self._parents
        while (parent := parents.get(item, item)) != item:
            parents[item] = item = parents.get(parent, parent)
        return item

    def merge_sets(self, first: int, second: int) -> bool:
        """Returns False if `first` and `second` were in one set already."""
        first, second = self.find_root(first), self.find_root(second)
        self._parents[first] = second
        return first != second


def list_edges(graph: Graph, scope: Scope) -> list[Edge]:
    """Returns the edges at the position of `scope`. A parent's edge leads to its child."""
    sources = scope.get_value(graph.source.name, graph.loops) or []
    if graph.target:
        targets = scope.get_value(graph.target.name, graph.loops) or []
        return [edge for edge in zip(sources, targets, strict=False) if None not in edge]
    first_child = graph.first_vertex + (graph.root_marker is None)
    children = enumerate(sources, first_child)
    return [
        (parent, child) for child, parent in children if parent not in (graph.root_marker, None)
    ]


def list_broken_properties(graph: Graph, scope: Scope) -> Iterator[GraphProperty]:
    """Yields the properties of `graph` that do not hold at the position of `scope`."""
    properties, edges = graph.properties, list_edges(graph, scope)
    vertex_count = scope.evaluate_expression(graph.vertex_count) or 0
    is_directed = "directed" in properties
    if "no loops" in properties and any(source == target for source, target in edges):
        yield "no loops"
    if "no parallel edges" in properties:
        keys = edges if is_directed else [(u, v) if u < v else (v, u) for u, v in edges]
        if len(set(keys)) < len(edges):
            yield "no parallel edges"
    if "bipartite" in properties and not _is_bipartite(edges):
        yield "bipartite"
    if "acyclic" in properties and is_directed and _has_directed_cycle(edges):
        yield "acyclic"
    if properties & {"tree", "connected", "acyclic"}:
        sets = DisjointSets()
        forest_size = sum(sets.merge_sets(*edge) for edge in edges)
        if "acyclic" in properties and not is_directed and forest_size < len(edges):
            yield "acyclic"
        if "connected" in properties and forest_size < vertex_count - 1:
            yield "connected"
        is_tree = len(edges) == forest_size == vertex_count - 1
        if "tree" in properties and not (is_tree and _has_valid_root(graph, edges)):
            yield "tree"


def _has_valid_root(graph: Graph, edges: list[Edge]) -> bool:
    if not graph.target:
        return all(parent >= graph.first_vertex for parent, _ in edges)
    children = {child for _, child in edges} - {graph.first_vertex}
    return "directed" not in graph.properties or len(children) == len(edges)


def _is_bipartite(edges: list[Edge]) -> bool:
    sets = DisjointSets()  # The items 2v and 2v + 1 stand for the two colours of the vertex v.
    for source, target in edges:
        sets.merge_sets(2 * source, 2 * target + 1)
        sets.merge_sets(2 * source + 1, 2 * target)
    return all(sets.find_root(2 * source) != sets.find_root(2 * source + 1) for source, _ in edges)


def _has_directed_cycle(edges: list[Edge]) -> bool:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for source, target in edges:
        sorter.add(target, source)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False
