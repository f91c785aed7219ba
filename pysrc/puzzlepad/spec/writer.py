"""Writes an input's values as text, with single spaces and a final line feed."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, repeat
from typing import Any, cast

from puzzlepad.spec.model import (
    Choice,
    InputSpec,
    Line,
    Loop,
    Node,
    Token,
    Values,
    Variable,
    get_table_variables,
)


def write_input(spec: InputSpec, values: Values) -> str:
    """The lists in `values` decide the length of each loop, whatever its count says."""
    lines: list[str] = []
    _write_nodes(spec.layout, values, lines)
    return "\n".join([*lines, ""])


def format_values(variable: Variable, column: Iterable[Any]) -> Iterable[str]:
    return map("{:f}".format if variable.kind == "real" else str, column)


def _write_nodes(nodes: Sequence[Node], values: Values, lines: list[str]) -> None:
    """Appends to `lines`. `values` has the current iteration's part of each variable."""
    for node in nodes:
        if isinstance(node, Choice):
            lines.append(format_line(node.alternatives[values[node.selector]], values))
        elif isinstance(node, Line):
            lines.append(format_line(node, values))
        else:
            if variables := get_table_variables(node):
                lines += map(" ".join, _format_rows(variables, values))
            elif len(node.body) == 1 and _is_plain_choice(node.body[0]):
                lines += _format_queries(node.body[0], values)
            else:
                for parts in zip(*(values[name] for name in node.names), strict=True):
                    _write_nodes(node.body, dict(zip(node.names, parts, strict=True)), lines)
            if node.sentinel:
                lines.append(" ".join(node.sentinel))


def format_line(line: Line, values: Values) -> str:
    """`values` has the part of each variable that belongs to this one line."""
    tokens: list[str] = []
    for item in line.items:
        if isinstance(item, Loop):
            tokens += chain.from_iterable(_format_rows(item.body, values))
        elif isinstance(item, Token):
            tokens.append(item.text)
        else:
            tokens += format_values(item, [values[item.name]])
    return " ".join(tokens)


def _is_plain_choice(node: Node) -> bool:
    """Whether `node` is a Choice with no array in any alternative."""
    return isinstance(node, Choice) and not any(
        isinstance(item, Loop) for line in node.alternatives for item in line.items
    )


def _format_queries(choice: Choice, values: Values) -> Iterable[str]:
    """Formats the lines of each alternative by columns, and then interleaves them."""
    selectors, lines_by_alternative = values[choice.selector], []
    for index, line in enumerate(choice.alternatives):
        is_taken = [selector == index for selector in selectors]
        columns = [
            format_values(item, compress(values[item.name], is_taken))
            if isinstance(item, Variable)
            else repeat(cast(Token, item).text)
            for item in line.items
        ]
        lines_by_alternative.append(map(" ".join, zip(*columns, strict=False)))
    return [next(lines_by_alternative[selector]) for selector in selectors]


def _format_rows(variables: Sequence[Variable], values: Values) -> Iterable[tuple[str, ...]]:
    return zip(*(format_values(each, values[each.name]) for each in variables), strict=True)
