"""Draws the edges of trees and graphs of many shapes, on vertices that are numbered from 0."""

from collections.abc import Iterator
from math import floor, isqrt

from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.graphs import Edge
from puzzlepad.spec.model import GraphProperty


def draw_parents(sampler: Sampler, vertex_count: int) -> list[int]:
    """Returns the parents of the vertices from 1. Each is less than its child."""
    random, children = sampler.random.random, range(1, vertex_count)
    spine = 1 + sampler.pick_index(max(1, vertex_count))
    match sampler.pick_index(14):
        case 0:  # A path.
            return [child - 1 for child in children]
        case 1:  # A star.
            return [0] * len(children)
        case 2:  # A complete binary tree.
            return [(child - 1) // 2 for child in children]
        case 3:  # A caterpillar.
            return [child - 1 if child < spine else floor(random() * spine) for child in children]
        case 4:  # A path that ends in a star.
            return [min(child, spine) - 1 for child in children]
        case 5:  # Paths that meet at the root.
            leg_count = 2 + sampler.pick_index(3)
            return [max(0, child - leg_count) for child in children]
        case 6 | 7 | 8:  # A deep tree.
            return [child - 1 - floor(random() * min(child, 3)) for child in children]
    return [floor(random() * child) for child in children]


def draw_edges(
    sampler: Sampler, vertex_count: int, edge_count: int, properties: frozenset[GraphProperty]
) -> list[Edge]:
    """Returns fewer than `edge_count` edges if no more fit. In an acyclic graph, each edge leads
    to the greater vertex."""
    is_directed = "directed" in properties
    is_forest = "tree" in properties or ("acyclic" in properties and not is_directed)
    is_connected = "connected" in properties or (
        edge_count >= vertex_count and sampler.draw_boolean(0.3)
    )
    if is_forest:
        tree_size = min(vertex_count, 2 * edge_count + 1)
        edges = _draw_tree(sampler, tree_size)
        return edges if len(edges) == edge_count else sampler.shuffle_items(edges)[:edge_count]
    space = _EdgeSpace(sampler, vertex_count, edge_count, properties)
    edges = space.draw_spanning_tree()[:edge_count] if is_connected else []
    if is_directed and "acyclic" not in properties and sampler.draw_boolean(0.5):
        edges = [edge if sampler.draw_boolean(0.5) else (edge[1], edge[0]) for edge in edges]
    return space.add_edges(edges)


def _draw_tree(sampler: Sampler, vertex_count: int) -> list[Edge]:
    return list(zip(draw_parents(sampler, vertex_count), range(1, vertex_count), strict=True))


class _EdgeSpace:
    """The pairs of vertices that may be edges."""

    def __init__(
        self,
        sampler: Sampler,
        vertex_count: int,
        edge_count: int,
        properties: frozenset[GraphProperty],
    ) -> None:
        self._sampler, self._vertex_count, self._edge_count = sampler, vertex_count, edge_count
        self._is_ordered = "directed" in properties and "acyclic" not in properties
        self._is_simple = "no parallel edges" in properties
        self._is_loop_banned = bool(properties & {"no loops", "acyclic", "bipartite"})
        # A bipartite graph has the vertices below `_split` on one side.
        self._split = self._pick_split() if "bipartite" in properties else 0

    def _pick_split(self) -> int:
        count = self._vertex_count
        split = 1 + self._sampler.pick_index(max(1, count // 2))
        capacity = split * (count - split) * (1 + self._is_ordered)
        return max(1, count // 2) if self._is_simple and capacity < self._edge_count else split

    def draw_spanning_tree(self) -> list[Edge]:
        sampler, split, count = self._sampler, self._split, self._vertex_count
        if not split:
            return _draw_tree(sampler, count)
        sides, edges = ([0], [split]), [(0, split)]
        for vertex in sampler.shuffle_items([*range(1, split), *range(split + 1, count)]):
            neighbour = sampler.pick_item(sides[vertex < split])
            sides[vertex >= split].append(vertex)
            edges.append((min(vertex, neighbour), max(vertex, neighbour)))
        return edges if count > 1 else []

    def add_edges(self, edges: list[Edge]) -> list[Edge]:
        """Returns `edges` and further ones, up to the edge count."""
        sampler, count, edge_count = self._sampler, self._vertex_count, self._edge_count
        has_loops = not self._is_loop_banned and (count == 1 or sampler.draw_boolean(0.6))
        if count < 2 - has_loops or len(edges) == edge_count:
            return edges
        if not self._is_simple and sampler.draw_boolean(0.6):
            while len(edges) < edge_count:
                edges += self._draw_pairs(count, edge_count - len(edges), has_loops)
            return edges
        missing_count = edge_count - len(edges)
        if not self._split and sampler.draw_boolean(0.15):  # The further edges form one dense part.
            count = min(count, isqrt(2 * missing_count) + 4)
        known = dict.fromkeys(edges)
        is_dense = (self._split or count // 2) * (count - self._split) <= 3 * missing_count + count
        if is_dense:
            loops = [(vertex, vertex) for vertex in range(count) if not self._is_loop_banned]
            pairs = sampler.shuffle_items([*self._list_pairs(count), *loops * has_loops])
            edges = list(known | dict.fromkeys(pairs + loops * self._is_simple))
            return (edges if self._is_simple else edges * -(-edge_count // len(edges)))[:edge_count]
        while len(known) < edge_count:
            known |= dict.fromkeys(self._draw_pairs(count, edge_count - len(known), has_loops))
        return list(known)

    def _list_pairs(self, count: int) -> Iterator[Edge]:
        for source in range(self._split or count):
            for target in range(self._split or source + 1, count):
                yield source, target
                if self._is_ordered:
                    yield target, source

    def _draw_pairs(self, count: int, pair_count: int, has_loops: bool) -> list[Edge]:
        """Returns at most `pair_count` pairs of the first `count` vertices."""
        sampler, split = self._sampler, self._split
        sources = sampler.list_indices(0, split or count, pair_count)
        targets = sampler.list_indices(split, count - split, pair_count)
        pairs = [x for x in zip(sources, targets, strict=True) if has_loops or x[0] != x[1]]
        if not self._is_ordered:
            return [(u, v) if u < v else (v, u) for u, v in pairs]
        return [(v, u) if split and sampler.draw_boolean(0.5) else (u, v) for u, v in pairs]
