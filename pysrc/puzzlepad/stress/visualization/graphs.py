"""Draws a spec's tree or graph, with its directions, weights and vertex values."""

from functools import partial

from puzzlepad.core.messages import Message
from puzzlepad.spec import model
from puzzlepad.spec.graphs import list_broken_properties, list_edges
from puzzlepad.stress.visualization.cases import Case, Column
from puzzlepad.stress.visualization.figures import Axis, Drawing, format_value, join_captions
from puzzlepad.stress.visualization.graph_geometry import build_graph_geometry, build_tree_geometry
from puzzlepad.stress.visualization.graph_layout import Edge, Graph

MAX_TREE_VERTICES = 64
MAX_GRAPH_VERTICES = 40
MAX_EDGES = 100


def draw_tree(case: Case) -> Drawing | None:
    for declared in case.list_graphs():
        if "tree" in declared.properties and not any(list_broken_properties(declared, case.scope)):
            return _draw_declared(case, declared, is_tree=True)
    return None


def draw_graph(case: Case) -> Drawing | None:
    for declared in case.list_graphs():
        return _draw_declared(case, declared, is_tree=False)
    tables = [table for table in case.list_tables() if 2 <= len(table) <= 3]
    return _draw_table(tables[0]) if tables else None


def _draw_declared(case: Case, declared: model.Graph, *, is_tree: bool) -> Drawing | None:
    count, first = case.scope.evaluate_expression(declared.vertex_count), declared.first_vertex
    edges = [(u - first, v - first) for u, v in list_edges(declared, case.scope)]
    max_count = MAX_TREE_VERTICES if is_tree else MAX_GRAPH_VERTICES
    if type(count) is not int or not 0 < count <= max_count or len(edges) > MAX_EDGES:
        return None
    if not all(0 <= vertex < count for edge in edges for vertex in edge):
        return None
    edge_loop = declared.source.loops[-1]
    columns = [
        column
        for table in case.list_tables()
        for column in table
        if column.variable not in (declared.source, declared.target)
    ]
    weights = [x for x in columns if x.loop is edge_loop and len(x.items) == len(edges)]
    values = [x for x in columns if x not in weights and x.loop.count == declared.vertex_count][:1]
    graph = Graph(
        [str(first + vertex) for vertex in range(count)],
        [Edge(*edge, _format_row(weights, index)) for index, edge in enumerate(edges)],
        [_format_row(values, vertex) for vertex in range(count)] if values else (),
        is_directed="directed" in declared.properties,
    )
    caption = Message("picture.graph.counted", n=count, m=len(edges))
    build_geometry = partial(build_graph_geometry, graph)
    if is_tree:
        root = 0 if declared.target else min({*range(count)} - {child for _, child in edges})
        caption = Message("picture.tree", n=count, root=graph.names[root])
        build_geometry = partial(build_tree_geometry, graph, root)
    if weights:
        caption = join_captions(caption, Message("picture.weights"))
    if values:
        caption = join_captions(caption, Message("picture.values"))
    loops = (edge_loop, *(column.loop for column in values))
    axis = Axis(declared.vertex_count, count, has_ranges=False)
    return Drawing(caption, build_geometry, is_likely=True, loops=loops, axes=(axis,))


def _draw_table(table: list[Column]) -> Drawing | None:
    """Offers the first two columns of `table` as edges between arbitrary vertex names."""
    pairs = list(zip(*(map(format_value, column.items) for column in table[:2]), strict=True))
    names = sorted({name for pair in pairs for name in pair}, key=lambda name: (len(name), name))
    if len(pairs) > MAX_EDGES or len(names) > MAX_GRAPH_VERTICES:
        return None
    edges = [
        Edge(names.index(source), names.index(target), _format_row(table[2:], index))
        for index, (source, target) in enumerate(pairs)
    ]
    caption = Message("picture.graph.uncounted", m=len(edges))
    build_geometry = partial(build_graph_geometry, Graph(names, edges))
    return Drawing(caption, build_geometry, is_likely=False, loops=(table[0].loop,))


def _format_row(columns: list[Column], index: int) -> str:
    return ",".join(format_value(column.items[index]) for column in columns)
