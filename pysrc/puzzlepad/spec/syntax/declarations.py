"""Parses the lines that give attributes, such as `S: [a-z]` and `graph(N, U, V): connected`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import (
    Aggregate,
    Alphabet,
    Comparison,
    Constant,
    Constraint,
    Decimals,
    Expression,
    Graph,
    GraphProperty,
    Kind,
    Operation,
    Pattern,
    Property,
    PropertyName,
    Variable,
    has_zero_bound,
    make_reference,
)
from puzzlepad.spec.patterns import CHARACTER_CLASS, can_match_space, parse_alphabet, parse_pattern
from puzzlepad.spec.syntax.expressions import LineParser, Name, Syntax, flatten_name
from puzzlepad.spec.syntax.lines import PATTERN
from puzzlepad.spec.syntax.numbered_names import expand_numbered_names
from puzzlepad.spec.syntax.resolver import (
    Resolver,
    add_offset,
    count_group_loops,
    find_variable,
    is_string,
)

DECLARATION = re.compile(r"""(?P<head>[^:<>=!"']+):(?P<attributes>.+)""")
GRAPH = re.compile(r"(graph|tree)\s*\(([^:]*)(?::(.*))?", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"\s*({CHARACTER_CLASS}|{PATTERN}|[^,]+)")
_DECIMALS = re.compile(r"(up to )?([0-9]{1,2}) decimals?")
_ROOT_MARKER = re.compile(r"root (-1|0)")
_NAMED_ALPHABETS = {
    "lowercase": "[a-z]",
    "uppercase": "[A-Z]",
    "letters": "[A-Za-z]",
    "digits": "[0-9]",
    "binary": "[01]",
}
_KINDS: dict[str, Kind] = {
    "integer": "integer",
    "real": "real",
    "string": "string",
    "text": "string",
}
_LIST_PROPERTIES: dict[str, PropertyName] = {
    "distinct": "distinct",
    "sorted": "nondecreasing",
    "nondecreasing": "nondecreasing",
    "increasing": "increasing",
    "nonincreasing": "nonincreasing",
    "decreasing": "decreasing",
}
_OTHER_ATTRIBUTES = ("permutation", "0-based", "symmetric", "balanced", "prime", "odd", "even")
_GRAPH_PROPERTIES: dict[str, tuple[GraphProperty, ...]] = {
    "simple": ("no loops", "no parallel edges"),
    "connected": ("connected",),
    "directed": ("directed",),
    "undirected": (),
    "acyclic": ("acyclic",),
    "bipartite": ("bipartite",),
    "no loops": ("no loops",),
    "no parallel edges": ("no parallel edges",),
    "0-based": (),
}


class Declaration(NamedTuple):
    line: int
    targets: list[tuple[Variable, tuple[Syntax, ...]]]  # With the subscripts that each was given.
    is_tuple: bool  # Whether the names are in parentheses, as in `(X, Y): distinct`.
    attributes: list[str]


def parse_declaration(code: str, variables: Mapping[str, Variable], line: int) -> Declaration:
    head, _, tail = code.partition(":")
    parser = LineParser(head)
    is_tuple = bool(parser.accept_text("("))
    names = [parser.parse_name()]
    while parser.accept_text(","):
        names.append(parser.parse_name())
    if is_tuple:
        parser.expect_text(")")
    parser.expect_end()
    expanded = (x for name in names for [x], _ in expand_numbered_names([name], (), variables))
    targets = [_require_variable(variables, each) for each in expanded if isinstance(each, Name)]
    return Declaration(line, targets, is_tuple, _split_attributes(tail))


def apply_types(declaration: Declaration) -> Iterator[Constraint]:
    """Sets the kind of each declared variable, and yields the constraints on its text."""
    line = declaration.line
    for attribute in declaration.attributes:
        text = _NAMED_ALPHABETS.get(attribute, attribute)
        for variable, _ in declaration.targets:
            if re.fullmatch(CHARACTER_CLASS, text):
                characters = parse_alphabet(text)
                set_kind(variable, "string", has_spaces=" " in characters)
                yield Alphabet(line, variable.loops, variable, characters)
            elif re.fullmatch(PATTERN, text):
                root = parse_pattern(text[1:-1])
                set_kind(variable, "string", has_spaces=can_match_space(root))
                yield Pattern(line, variable.loops, variable, root)
            elif match := _DECIMALS.fullmatch(text):
                set_kind(variable, "real")
                count = int(match[2])
                yield Decimals(line, variable.loops, variable, 0 if match[1] else count, count)
            elif text in _KINDS:
                set_kind(variable, _KINDS[text], has_spaces=text == "text")
            elif text not in (*_LIST_PROPERTIES, *_OTHER_ATTRIBUTES):
                known = [*_KINDS, "[a-z]", "2 decimals", *_LIST_PROPERTIES, *_OTHER_ATTRIBUTES]
                raise InputError(Message("spec.error.attribute", text=text, known=", ".join(known)))


def set_kind(variable: Variable, kind: Kind, *, has_spaces: bool = False) -> None:
    if variable.kind not in ("integer", kind):
        raise InputError(Message("spec.error.kind", name=variable.name))
    variable.kind = kind
    variable.has_spaces |= has_spaces


def list_properties(
    declaration: Declaration, comparisons: Sequence[Constraint]
) -> Iterator[Constraint]:
    """Yields the constraints of the attributes other than types."""
    line, targets, is_tuple, attributes = declaration
    variables = [variable for variable, _ in targets]
    for attribute in attributes:
        are_scalars = len(variables) > 1 and not is_tuple and not any(x.rank for x in variables)
        if attribute == "distinct" and are_scalars:
            for first, second in combinations(variables, 2):
                if first.loops != second.loops or first.kind != second.kind:
                    raise _make_attribute_error(attribute, second)
                references = make_reference(first), make_reference(second)
                yield Comparison(line, first.loops, references[0], "!=", references[1])
        elif attribute in _LIST_PROPERTIES:
            for group in [targets] if is_tuple else ([target] for target in targets):
                yield _make_list_property(line, attribute, group)
        elif attribute == "permutation":
            for variable, _ in targets:
                first_value = _find_first_value(variable, attributes, comparisons)
                yield from _list_permutation_constraints(line, variable, first_value)
        elif attribute in _OTHER_ATTRIBUTES and attribute != "0-based":
            yield from (_make_value_property(line, attribute, variable) for variable in variables)


def parse_graph(
    code: str, variables: Mapping[str, Variable], line: int, comparisons: Sequence[Constraint]
) -> Iterator[Constraint]:
    """Yields the bounds of the vertices, and then the graph."""
    match = GRAPH.fullmatch(code)
    assert match
    parser = LineParser(match[2])
    count_syntax, *names = parser.parse_list(")")
    parser.expect_end()
    is_tree = match[1].lower() == "tree"
    columns = [_require_variable(variables, name)[0] for name in names if isinstance(name, Name)]
    if len(columns) != len(names) or len(columns) not in (2, 2 - is_tree):
        raise InputError(Message("spec.error.graph"))
    loops = columns[0].loops[:-1]
    resolver = Resolver(variables, loops)
    [vertex_count] = resolver.resolve_expressions(count_syntax)
    are_lists = all(x.kind == "integer" and x.loops and x.loops[:-1] == loops for x in columns)
    if not are_lists or is_string(vertex_count) or len(resolver.loops) > len(loops):
        raise InputError(Message("spec.error.graph"))
    attributes = _split_attributes(match[3] or "")
    properties: set[GraphProperty] = {"tree"} if is_tree else set()
    root_marker = None
    for attribute in attributes:
        if len(columns) == 1 and (marker := _ROOT_MARKER.fullmatch(attribute)):
            root_marker = int(marker[1])
        elif attribute in _GRAPH_PROPERTIES:
            properties.update(_GRAPH_PROPERTIES[attribute])
        else:
            known = ", ".join(_GRAPH_PROPERTIES)
            raise InputError(Message("spec.error.attribute", text=attribute, known=known))
    first = 1 if root_marker == 0 else _find_first_value(columns[0], attributes, comparisons)
    for column in columns:
        low = Constant(first if root_marker is None else root_marker)
        yield from _list_bounds(line, column, low, add_offset(vertex_count, first - 1))
    target = columns[1] if len(columns) == 2 else None
    yield Graph(
        line, loops, vertex_count, columns[0], target, frozenset(properties), first, root_marker
    )


def _split_attributes(text: str) -> list[str]:
    attributes = filter(None, map(str.strip, _ATTRIBUTE.findall(text)))
    return [
        each if each[0] in "[/" else " ".join(each.lower().replace("non-", "non").split())
        for each in attributes
    ]


def _require_variable(
    variables: Mapping[str, Variable], name: Name
) -> tuple[Variable, tuple[Syntax, ...]]:
    if match := find_variable(variables, name):
        return match
    raise InputError(Message("spec.error.unknown_name", name=flatten_name(name)))


def _make_list_property(
    line: int, attribute: str, targets: list[tuple[Variable, tuple[Syntax, ...]]]
) -> Property:
    first, subscripts = targets[0]
    name = _LIST_PROPERTIES[attribute]
    loop_count = count_group_loops(first, subscripts) if name == "distinct" else 1
    outer_loops = first.loops[:-loop_count]
    for variable, _ in targets:
        is_aligned = len(variable.loops) == len(first.loops) > 0
        if not is_aligned or variable.loops[:-loop_count] != outer_loops:
            raise _make_attribute_error(attribute, variable)
    return Property(line, outer_loops, name, tuple(variable for variable, _ in targets))


def _list_permutation_constraints(
    line: int, variable: Variable, first: int
) -> Iterator[Constraint]:
    if variable.kind != "integer" or not variable.loops:
        raise _make_attribute_error("permutation", variable)
    loop = variable.loops[-1]
    count = loop.count or Aggregate("count", make_reference(variable), (loop,))
    yield from _list_bounds(line, variable, Constant(first), add_offset(count, first - 1))
    yield Property(line, variable.loops[:-1], "distinct", (variable,))


def _make_value_property(line: int, attribute: str, variable: Variable) -> Constraint:
    loops, is_text = variable.loops, variable.kind == "string"
    if attribute == "symmetric" and len(loops) >= 2 - is_text:
        return Property(line, loops[: is_text - 2], "symmetric", (variable,))
    if attribute == "balanced" and is_text:
        return Property(line, loops[:-1], "balanced", (variable,))
    if attribute == "prime" and variable.kind == "integer":
        return Property(line, loops[:-1], "prime", (variable,))
    if attribute in ("odd", "even") and variable.kind == "integer":
        remainder = Operation("%", (make_reference(variable), Constant(2)))
        return Comparison(line, loops, remainder, "=", Constant(int(attribute == "odd")))
    raise _make_attribute_error(attribute, variable)


def _find_first_value(
    variable: Variable, attributes: list[str], comparisons: Sequence[Constraint]
) -> int:
    """Returns 0 if `attributes` or a bound `0 <= variable` says so, and otherwise 1."""
    return 0 if has_zero_bound(comparisons, variable) or "0-based" in attributes else 1


def _list_bounds(
    line: int, variable: Variable, low: Expression, high: Expression
) -> Iterator[Comparison]:
    yield Comparison(line, variable.loops, low, "<=", make_reference(variable))
    yield Comparison(line, variable.loops, make_reference(variable), "<=", high)


def _make_attribute_error(attribute: str, variable: Variable) -> InputError:
    return InputError(Message("spec.error.inapplicable", text=attribute, name=variable.name))
