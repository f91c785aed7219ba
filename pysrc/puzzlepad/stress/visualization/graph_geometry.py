"""Converts a tree or graph layout to circles, curves and labels, in pixels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from puzzlepad.stress.visualization.figures import Geometry, format_label
from puzzlepad.stress.visualization.graph_layout import Graph, lay_out_graph, lay_out_tree

MIN_RADIUS = 14
CHAR_WIDTH = 7.5
ARROW_STEP_COUNT = 100
MIN_EDGE_GAP = 16  # The distance between the midpoints of parallel edges.

Curve = tuple[complex, complex, complex, complex]  # A cubic Bézier curve's control points.


def build_tree_geometry(graph: Graph, root: int) -> Geometry:
    weight_width = _measure_max_width([edge.weight for edge in graph.edges])
    column_width = max(
        2 * _compute_radius(graph) + 12 + _measure_max_width(graph.values), 1.6 * weight_width + 16
    )
    level_height = 2 * _compute_radius(graph) + (44 if weight_width else 26)
    positions = lay_out_tree(graph.build_adjacency(), root)
    return _build_geometry(
        graph,
        [complex(point.real * column_width, point.imag * level_height) for point in positions],
    )


def build_graph_geometry(graph: Graph) -> Geometry:
    weight_width = _measure_max_width([edge.weight for edge in graph.edges])
    density = min(3, max(1, len(graph.edges) / len(graph.names)))
    length = (
        2 * _compute_radius(graph)
        + 44
        + min(110, 1.5 * weight_width * density)
        + _measure_max_width(graph.values)
    )
    return _build_geometry(
        graph, [point * length for point in lay_out_graph(graph.build_adjacency())]
    )


def _build_geometry(graph: Graph, positions: Sequence[complex]) -> Geometry:
    radius = _compute_radius(graph)
    curves = list(_route_edges(graph, positions, radius))
    label_positions = _position_weight_labels(graph, curves)
    values = graph.values or [""] * len(positions)
    value_positions = [position + complex(radius + 2, -0.7 * radius) for position in positions]
    extent = [
        *(position + corner * radius for position in positions for corner in (1 + 1j, -1 - 1j)),
        *(_evaluate_curve(curve, step / 8) for curve in curves for step in range(9)),
        *(position + _measure_max_width(values) for position in value_positions),
        *(
            label_position + side * complex(_measure_max_width([edge.weight]) / 2, 4)
            for label_position, edge in zip(label_positions, graph.edges, strict=True)
            for side in (1, -1)
        ),
    ]
    left, top = min(point.real for point in extent) - 8, min(point.imag for point in extent) - 8
    right, bottom = max(point.real for point in extent) + 8, max(point.imag for point in extent) + 8

    dash = "→" if graph.is_directed else "–"

    def convert_to_pixels(position: complex) -> list[float]:
        return [round(position.real - left, 1), round(position.imag - top, 1)]

    return {
        "size": convert_to_pixels(complex(right, bottom)),
        "radius": radius,
        "vertices": [
            {
                "at": convert_to_pixels(point),
                "label": format_label(name),
                "value": format_label(value),
                "valueAt": convert_to_pixels(side),
            }
            for point, name, value, side in zip(
                positions, graph.names, values, value_positions, strict=True
            )
        ],
        "edges": [
            {
                "text": dash.join([graph.names[u], graph.names[v]]) + (weight and f" ({weight})"),
                "arrow": list(map(convert_to_pixels, _make_arrowhead(curve, positions[v], radius)))
                if graph.is_directed
                else [],
                "curve": [convert_to_pixels(point) for point in curve],
                "label": format_label(weight),
                "labelAt": convert_to_pixels(label_position),
            }
            for (u, v, weight), curve, label_position in zip(
                graph.edges, curves, label_positions, strict=True
            )
        ],
    }


def _route_edges(graph: Graph, positions: Sequence[complex], radius: float) -> Iterator[Curve]:
    pairs = [(min(u, v), max(u, v)) for u, v, _ in graph.edges]
    multiplicities = Counter(pairs)
    adjacency = graph.build_adjacency()
    gap = max(MIN_EDGE_GAP, _measure_max_width([edge.weight for edge in graph.edges]) + 6)

    def generate_curves(u: int, v: int) -> Iterator[Curve]:
        if u == v:
            neighbours = [positions[other] for other in adjacency[u] if other != u]
            return _generate_self_loops(positions[u], neighbours, radius)
        multiplicity = multiplicities[u, v]
        return _generate_arcs(positions[u], positions[v], positions, radius, gap, multiplicity)

    curves_by_pair = {pair: generate_curves(*pair) for pair in multiplicities}
    return (next(curves_by_pair[pair]) for pair in pairs)


def _generate_self_loops(
    position: complex, neighbour_positions: Sequence[complex], radius: float
) -> Iterator[Curve]:
    """Yields self-loops of increasing size at `position`, pointing away from the other edges."""
    directions = [-1j * (-1) ** (step / 6) for step in range(12)]
    edge_directions = [
        (other - position) / (abs(other - position) or 1) for other in neighbour_positions
    ]

    def measure_clearance(direction: complex) -> float:
        return min((abs(direction - other) for other in edge_directions), default=0)

    direction = max(directions, key=measure_clearance)
    for length in count(radius + 32, 22):
        offset = direction * length
        yield position, position + offset * (1 + 0.7j), position + offset * (1 - 0.7j), position


def _generate_arcs(
    a: complex,
    b: complex,
    positions: Sequence[complex],
    radius: float,
    gap: float,
    multiplicity: int,
) -> Iterator[Curve]:
    """Returns arcs from `a` to `b`, the straightest first and those crossing a vertex last."""
    normal = (b - a) / (abs(b - a) or 1) * 1j
    nearby_vertices = [
        point
        for point in positions
        if point not in (a, b) and abs(point - (a + b) / 2) < abs(b - a) / 2
    ]

    def make_arc(bend: float) -> Curve:
        offset = normal * bend * gap * 4 / 3
        return a, (2 * a + b) / 3 + offset, (a + 2 * b) / 3 + offset, b

    def is_blocked(curve: Curve) -> bool:
        path = (
            [_evaluate_curve(curve, step / 24) for step in range(1, 24)] if nearby_vertices else []
        )
        return any(abs(point - vertex) < radius + 4 for vertex in nearby_vertices for point in path)

    bends = [step - (multiplicity - 1) / 2 for step in range(-2, multiplicity + 2)]
    return iter(sorted(map(make_arc, sorted(bends, key=abs)), key=is_blocked))


def _position_weight_labels(graph: Graph, curves: Sequence[Curve]) -> list[complex]:
    """Positions each weight at its edge's midpoint, or along the edge if that avoids an overlap."""
    min_gap = _measure_max_width([edge.weight for edge in graph.edges]) + 6
    label_positions: list[complex] = []

    def has_overlap(point: complex) -> bool:
        return any(
            abs((point - label_position).real) < min_gap and abs((point - label_position).imag) < 16
            for label_position in label_positions
        )

    for curve in curves:
        label_positions.append(
            min((_evaluate_curve(curve, t) for t in (0.5, 0.38, 0.62, 0.3, 0.7)), key=has_overlap)
        )
    return label_positions


def _make_arrowhead(curve: Curve, target: complex, radius: float) -> list[complex]:
    """Returns a triangle whose tip is where `curve` enters the circle around its end `target`."""
    steps = range(ARROW_STEP_COUNT + 1)
    points = [_evaluate_curve(curve, step / ARROW_STEP_COUNT) for step in steps]
    if curve[-1] == target:
        points.reverse()
    outside = next((point for point in points if abs(point - target) > radius + 4), points[-1])
    direction = (outside - target) / (abs(outside - target) or 1)
    return [target + direction * (radius + offset) for offset in (0, 10 + 4j, 10 - 4j)]


def _evaluate_curve(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t * t * (1 - t) + d * t**3


def _compute_radius(graph: Graph) -> float:
    return max(MIN_RADIUS, _measure_max_width(graph.names) / 2 + 5)


def _measure_max_width(texts: Sequence[str]) -> float:
    return CHAR_WIDTH * max((len(format_label(text)) for text in texts), default=0)
