"""Computes the vertex positions of a tree or a graph, as x + yj with edges of about unit length."""

from collections.abc import Sequence
from itertools import combinations
from math import cos, sin, sqrt, tau
from typing import NamedTuple

ITERATION_COUNT = 60
MIN_VERTEX_DISTANCE = 0.75

AdjacencyLists = Sequence[Sequence[int]]


class Edge(NamedTuple):
    u: int
    v: int
    weight: str = ""


class Graph(NamedTuple):
    names: Sequence[str]
    edges: Sequence[Edge]
    values: Sequence[str] = ()
    is_directed: bool = False

    def build_adjacency(self) -> AdjacencyLists:
        neighbour_sets: list[set[int]] = [set() for _ in self.names]
        for u, v, _ in self.edges:
            neighbour_sets[u].add(v)
            neighbour_sets[v].add(u)
        return [sorted(others) for others in neighbour_sets]


def compute_distances(start: int, adjacency: AdjacencyLists) -> dict[int, int]:
    """Returns the breadth-first distance from `start` to each reachable vertex."""
    distances = {start: 0}
    queue = [start]
    for vertex in queue:
        for other in adjacency[vertex]:
            if other not in distances:
                distances[other] = distances[vertex] + 1
                queue.append(other)
    return distances


def lay_out_tree(adjacency: AdjacencyLists, root: int) -> list[complex]:
    """Each leaf has a column of its own, and a parent is centred above its children."""
    depths = compute_distances(root, adjacency)
    positions = [0j] * len(adjacency)
    columns = iter(range(len(adjacency)))

    def position_subtree(vertex: int) -> float:
        child_xs = [
            position_subtree(other) for other in adjacency[vertex] if depths[other] > depths[vertex]
        ]
        x = (child_xs[0] + child_xs[-1]) / 2 if child_xs else next(columns)
        positions[vertex] = complex(x, depths[vertex])
        return x

    position_subtree(root)
    return positions


def lay_out_graph(adjacency: AdjacencyLists) -> list[complex]:
    """Lays out each connected component, and packs the components in rows, the largest first."""
    distances = [compute_distances(vertex, adjacency) for vertex in range(len(adjacency))]
    components = [
        list(reachable) for vertex, reachable in enumerate(distances) if min(reachable) == vertex
    ]
    positions = [0j] * len(adjacency)
    row_width = max(3.0, 1.2 * sqrt(len(adjacency)))
    x = y = bottom = 0.0
    for component in sorted(components, key=len, reverse=True):
        local_positions = _minimize_stress(
            [[distances[u][v] for v in component] for u in component]
        )
        width = max(position.real for position in local_positions)
        if x and x + width > row_width:
            x, y = 0, bottom + MIN_VERTEX_DISTANCE
        for vertex, position in zip(component, local_positions, strict=True):
            positions[vertex] = position + complex(x, y)
            bottom = max(bottom, positions[vertex].imag)
        x += width + MIN_VERTEX_DISTANCE
    return positions


def _minimize_stress(distances: Sequence[Sequence[int]]) -> list[complex]:
    """Returns positions whose Euclidean distances approximate the graph `distances`.

    This is stress majorization, starting from a circle. It costs O(ITERATION_COUNT n²).
    """
    n = len(distances)
    if n <= 2:
        return [complex(x) for x in range(n)]
    positions = [complex(sin(tau * i / n), -cos(tau * i / n)) * sqrt(n) for i in range(n)]
    for _ in range(ITERATION_COUNT):
        for u, row in enumerate(distances):
            total, weights = 0j, 0.0
            for other, distance in zip(positions, row, strict=True):
                if distance:
                    offset = positions[u] - other or 1
                    total += (other + distance * offset / abs(offset)) / distance**2
                    weights += 1 / distance**2
            positions[u] = total / weights
    _separate_close_vertices(positions)
    # Rotate the longest extent to horizontal, since the page has more free width than height.
    extent = max(
        (b - a for a, b in combinations(positions, 2)), key=lambda span: round(abs(span), 3)
    )
    positions = [position * abs(extent) / extent for position in positions]
    corner = complex(
        min(position.real for position in positions), min(position.imag for position in positions)
    )
    return [position - corner for position in positions]


def _separate_close_vertices(positions: list[complex]) -> None:
    for _ in range(ITERATION_COUNT):
        for u, v in combinations(range(len(positions)), 2):
            offset = positions[v] - positions[u] or 0.01
            if abs(offset) < MIN_VERTEX_DISTANCE:
                correction = offset * (MIN_VERTEX_DISTANCE / abs(offset) - 1) / 2
                positions[u] -= correction
                positions[v] += correction
