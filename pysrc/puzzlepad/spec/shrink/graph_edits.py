"""Edits of a graph that keep it connected: contracting edges, and deleting isolated vertices."""

from collections.abc import Iterator, Sequence
from itertools import chain

from puzzlepad.spec.graphs import DisjointSets, Edge, list_edges
from puzzlepad.spec.model import Graph, Values, make_reference
from puzzlepad.spec.shrink.cells import copy_values
from puzzlepad.spec.shrink.deletion import ItemDeleter, delete_from_axis
from puzzlepad.spec.shrink.dimensions import Axis, Dimension


class GraphEditor:
    """`vertices` deletes the vertices of `graph`."""

    def __init__(self, graph: Graph, vertices: ItemDeleter) -> None:
        self._graph = graph
        self._vertices = vertices
        self.edges = list_edges(graph, vertices.scope)

    def list_isolated_vertices(self) -> list[int]:
        """Returns the indices, from 0, of the vertices without an edge."""
        first = self._graph.first_vertex
        endpoints = set(chain.from_iterable(self.edges))
        indices = range(self._vertices.item_count)
        return [index for index in indices if index + first not in endpoints]

    def contract_edges(self, chunk: range) -> Iterator[Values]:
        """Merges the endpoints of each edge in `chunk`, and renumbers the vertices."""
        merges = self._merge_endpoints(self.edges[chunk.start : chunk.stop])
        values: Values | None = self._vertices.values
        if self._graph.target:
            values = self._delete_edges(self._list_redundant_edges(chunk, merges))
        deleted = sorted(vertex - self._graph.first_vertex for vertex in merges)
        if values:
            yield from self._vertices._replace(values=values).delete_items(deleted, merges)

    def _merge_endpoints(self, edges: list[Edge]) -> dict[int, int]:
        """Returns the vertex that absorbs each deleted one: an ancestor, or else the least."""
        sets = DisjointSets()
        for source, target in edges:
            roots = sets.find_root(source), sets.find_root(target)
            kept, absorbed = sorted(roots) if self._graph.target else roots
            sets.merge_sets(absorbed, kept)
        vertices = set(chain.from_iterable(edges))
        return {vertex: root for vertex in vertices if (root := sets.find_root(vertex)) != vertex}

    def _list_redundant_edges(self, chunk: range, merges: dict[int, int]) -> list[int]:
        """Returns `chunk`, and the new loops and parallel edges unless the graph had some."""
        make_key = tuple if "directed" in self._graph.properties else frozenset
        has_loops = any(source == target for source, target in self.edges)
        has_parallel_edges = len(set(map(make_key, self.edges))) < len(self.edges)
        redundant, keys = list(chunk), set()
        for index in chain(range(chunk.start), range(chunk.stop, len(self.edges))):
            source, target = (merges.get(vertex, vertex) for vertex in self.edges[index])
            key = make_key((source, target))
            if (source == target and not has_loops) or (key in keys and not has_parallel_edges):
                redundant.append(index)
            keys.add(key)
        return sorted(redundant)

    def _delete_edges(self, indices: Sequence[int]) -> Values | None:
        """Deletes rows, and lowers their count unless it depends on the vertex count."""
        graph, vertices = self._graph, self._vertices
        loops = dict.fromkeys(each.loops[-1] for each in (graph.source, graph.target) if each)
        for size in vertices.structure.size_variables:
            is_edge_count = all(loop.count == make_reference(size) for loop in loops)
            if is_edge_count and size is not vertices.dimension.size and size.loops == graph.loops:
                return vertices._replace(dimension=Dimension(size)).shorten_axes(indices)
        edited = vertices._replace(values=copy_values(vertices.values))
        for loop in loops:
            delete_from_axis(edited.scope, Axis(loop, loop.count), indices)
        return edited.values
