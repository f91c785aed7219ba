"""Turns drawn edges into a graph's columns: numbers the vertices, and orders and orients rows."""

from collections.abc import Iterator

from puzzlepad.spec.generation.drawing.edges import draw_edges, draw_parents
from puzzlepad.spec.generation.drawing.rows import Columns
from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.drawing.state import DrawError
from puzzlepad.spec.generation.planning.plan import ColumnGroup
from puzzlepad.spec.graphs import Edge
from puzzlepad.spec.model import Graph


def list_graph_columns(
    sampler: Sampler, group: ColumnGroup, vertex_count: int, row_count: int
) -> Iterator[Columns]:
    """Yields numberings of one valid graph. In the last, as `P_i < i` needs, parents come first."""
    graph = group.graph
    assert graph
    if not graph.target:
        if row_count != vertex_count - (graph.root_marker is None) or vertex_count < 1:
            raise DrawError(graph.line)
        return _list_parent_columns(sampler, graph, draw_parents(sampler, vertex_count))
    edges = draw_edges(sampler, vertex_count, row_count, graph.properties)
    is_spanning = bool(graph.properties & {"tree", "connected"})
    if len(edges) != row_count or (is_spanning and row_count < vertex_count - 1):
        raise DrawError(graph.line)
    return _list_edge_columns(sampler, graph, group.edge_direction, vertex_count, edges)


def _draw_labels(sampler: Sampler, first: int, count: int, *, is_rooted: bool) -> list[int]:
    """With `is_rooted`, the vertex 0 gets the label `first`."""
    if is_rooted:
        return [first, *sampler.sample_indices(first + 1, count - 1, count - 1)]
    return sampler.sample_indices(first, count, count)


def _list_parent_columns(sampler: Sampler, graph: Graph, parents: list[int]) -> Iterator[Columns]:
    first, marker, count = graph.first_vertex, graph.root_marker, len(parents) + 1
    if sampler.draw_boolean(0.8):
        labels = _draw_labels(sampler, first, count, is_rooted=marker is None)
        column = [marker or 0] * count
        for label, parent in zip(labels[1:], parents, strict=True):
            column[label - first] = labels[parent]
        yield [column[marker is None :]]
    yield [([] if marker is None else [marker]) + [parent + first for parent in parents]]


def _list_edge_columns(
    sampler: Sampler, graph: Graph, direction: int, vertex_count: int, edges: list[Edge]
) -> Iterator[Columns]:
    """`direction` is that of `ColumnGroup.edge_direction`."""
    is_directed = "directed" in graph.properties
    if sampler.draw_boolean(0.85) and not (is_directed and direction):
        labels, random = _label_vertices(sampler, graph, vertex_count, edges), sampler.random.random
        rows = [(labels[source], labels[target]) for source, target in edges]
        if direction:
            rows = [row if (row[1] - row[0]) * direction > 0 else row[::-1] for row in rows]
        elif not is_directed:
            rows = [row if random() < 0.5 else row[::-1] for row in rows]
        rows = sampler.shuffle_items(rows)
        yield [[source for source, _ in rows], [target for _, target in rows]]
    elif is_directed and direction:
        edges = sampler.shuffle_items(edges)
    first = graph.first_vertex
    yield [[edge[end] + first for edge in edges] for end in (0, 1)][:: direction or 1]


def _label_vertices(
    sampler: Sampler, graph: Graph, vertex_count: int, edges: list[Edge]
) -> list[int] | dict[int, int]:
    """Returns a random label for each vertex that has an edge. There may be 10^9 others."""
    if vertex_count <= 2 * len(edges) + 1:
        is_rooted = graph.properties >= {"tree", "directed"} or sampler.draw_boolean(0.2)
        return _draw_labels(sampler, graph.first_vertex, vertex_count, is_rooted=is_rooted)
    vertices = dict.fromkeys(vertex for edge in edges for vertex in edge)
    labels = sampler.sample_indices(graph.first_vertex, vertex_count, len(vertices))
    return dict(zip(vertices, labels, strict=True))
