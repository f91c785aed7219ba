"""Rewards a layout under which some rows are the edges of a graph, which is no coincidence."""

from collections.abc import Iterator, Sequence

from puzzlepad.spec.graphs import DisjointSets
from puzzlepad.spec.inference.samples.matching import Columns, parse_count
from puzzlepad.spec.inference.samples.nodes import Count, Field, Line, Loop, Node

MAX_SCORED_EDGES = 100
EDGE_LIST_BONUS = 1.0
SIMPLE_GRAPH_BONUS = 3.5
TREE_BONUS = 5.0
PARENT_ARRAY_BONUS = 3.5


def score_graphs(nodes: Sequence[Node], columns: Columns) -> float:
    """Returns the largest bonus in bits. The vertex count is the first scalar of the case."""
    return max(_list_bonuses(nodes, columns), default=0)


def _list_bonuses(nodes: Sequence[Node], columns: Columns) -> Iterator[float]:
    header = nodes[0]
    size = header.head[0] if isinstance(header, Line) and header.head else None
    weight = 1.0  # Edges usually precede other tables of several columns, such as queries.
    for node in nodes:
        if isinstance(node, Line):
            if size and _is_tree_count(node.count, size) and len(node.array) == 1:
                parents = _list_vertices(node.array[0], size, columns)
                is_ordered = all(parent < child for child, parent in enumerate(parents, 2))
                yield PARENT_ARRAY_BONUS * (len(parents) > 2 and is_ordered)
        elif isinstance(node, Loop):
            yield from _list_bonuses(node.body, columns)
            line = node.body[0]
            if size and len(node.body) == 1 and isinstance(line, Line) and 2 <= len(line.head) <= 3:
                yield weight * _score_edges(node.count, line, size, columns)
                weight = 0.4


def _score_edges(count: Count | None, line: Line, size: Field, columns: Columns) -> float:
    sources, targets = (_list_vertices(field, size, columns) for field in line.head[:2])
    edges = list(zip(sources, targets, strict=False))
    if not count or len(edges) < 2:
        return 0
    if _is_tree_count(count, size):
        sets, edge_count = DisjointSets(), int(columns.tokens[size][0]) - 1  # Of the first case.
        is_tree = all(sets.merge_sets(*edge) for edge in edges[:edge_count])
        return min(TREE_BONUS, 2 * len(edges) - 1) * is_tree
    if count.template != "{0}" or count.operands == (size,):
        return 0
    has_loops = any(source == target for source, target in edges)
    return EDGE_LIST_BONUS if has_loops or len(edges) < 3 else SIMPLE_GRAPH_BONUS


def _is_tree_count(count: Count | None, size: Field) -> bool:
    return count is not None and (count.template, count.operands) == ("{0} - 1", (size,))


def _list_vertices(field: Field, size: Field, columns: Columns) -> list[int]:
    """Returns the first values of `field`, or [] if any cannot be a vertex."""
    max_vertex = max((parse_count(token) or 0 for token in columns.tokens[size]), default=0)
    values = list(map(parse_count, columns.tokens[field][:MAX_SCORED_EDGES]))
    vertices = [value for value in values if value is not None and value <= max_vertex]
    return vertices if len(vertices) == len(values) else []
