"""Gives a layout's fields the names that statements usually give them."""

from collections.abc import Iterator, Mapping, Sequence

from puzzlepad.spec.inference.samples.candidates import Alternatives, find_unused_name
from puzzlepad.spec.inference.samples.columns import FieldKind, list_count_fields
from puzzlepad.spec.inference.samples.nodes import Field, Line, Loop, Node, Query, walk_nodes


def name_fields(
    nodes: Sequence[Node], alternatives: Alternatives, kinds: Mapping[Field, FieldKind]
) -> dict[Field, str]:
    """Returns a name for each field, in the order of the input."""
    count_fields = list_count_fields(nodes)
    counted_loops = [node for node, _ in walk_nodes(nodes) if isinstance(node, Loop) and node.count]
    preferences = dict.fromkeys(count_fields, "NMKQ")
    for loop in counted_loops:
        assert loop.count
        is_case_loop = len(nodes) == 2 and loop is nodes[1] and len(loop.body) > 1
        if is_case_loop or isinstance(loop.body[0], Query):
            preferences |= dict.fromkeys(loop.count.operands, "T" if is_case_loop else "QMK")
    names: dict[Field, str] = {}
    for field, default_names in _list_fields(nodes, alternatives, bool(count_fields)):
        is_string = kinds.get(field) in ("string", "text")
        preferred_names = preferences.get(field, "STW" if is_string else default_names)
        names[field] = find_unused_name(preferred_names, names.values())
    return names


def _list_fields(
    nodes: Sequence[Node], alternatives: Alternatives, has_counts: bool
) -> Iterator[tuple[Field, str]]:
    """Yields each field with the letters that suit its position."""
    for node, depth in walk_nodes(nodes):
        if isinstance(node, Query):
            for fields in alternatives[node.selector].values():
                yield from ((field, "") for field in fields)
        elif isinstance(node, Line):
            is_header = (has_counts or len(node.head) == 1) and (
                not depth or _is_first(node, nodes)
            )
            yield from ((field, "NMKXYZ" if is_header else "") for field in node.head)
            yield from ((field, "") for field in (*node.array, *node.tail))


def _is_first(line: Line, nodes: Sequence[Node]) -> bool:
    """Whether `line` starts a block of several nodes."""
    bodies = (node.body for node in nodes if isinstance(node, Loop))
    return any(len(body) > 1 and body[0] is line for body in bodies)
