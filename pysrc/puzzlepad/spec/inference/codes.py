"""Queries and edits on the text of one spec line, before its names are resolved."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.samples.candidates import format_element, list_index_names
from puzzlepad.spec.model import (
    Expression,
    InputSpec,
    Loop,
    Variable,
    list_variables,
    walk_layout,
)
from puzzlepad.spec.syntax.declarations import DECLARATION, GRAPH
from puzzlepad.spec.syntax.expressions import (
    FUNCTION_NAMES,
    KEYWORDS,
    Call,
    LineParser,
    Name,
    Syntax,
)
from puzzlepad.spec.syntax.lines import STRING
from puzzlepad.spec.syntax.resolver import INDEX_NAMES, Resolver

_SUBSCRIPT = r"_(?:\{[^{}]*\}|[^\W_]+)"
_NAME = re.compile(rf"{STRING}|(?<![^\W\d])([^\W\d_][^\W_]*)((?:{_SUBSCRIPT})?)")
_RESERVED_WORDS = FUNCTION_NAMES | KEYWORDS | {"and", "mod", "graph", "tree"}
_OPERATOR = re.compile(r"\s*(<=|>=|!=|<|>|=)\s*")
_MIRRORED_OPERATORS = {">": "<", ">=": "<="}


class NameUse(NamedTuple):
    text: str
    subscript: str  # With its underscore, or empty.

    @property
    def spelling(self) -> str:
        return self.text + re.sub("[{}]", "", self.subscript)


class Chain(NamedTuple):
    """`operators[k]`, which is "<" or "<=", is between `groups[k]` and `groups[k + 1]`."""

    groups: list[list[str]]
    operators: list[str]


def is_declaration(code: str) -> bool:
    return bool(DECLARATION.fullmatch(code)) and not GRAPH.fullmatch(code)


def list_names(code: str) -> list[NameUse]:
    """Returns the names of values in `code`, without subscripts' indices and attributes."""
    has_attributes = DECLARATION.fullmatch(code) or GRAPH.fullmatch(code)
    matches = _NAME.finditer(code.partition(":")[0] if has_attributes else code)
    return [NameUse(m[1], m[2]) for m in matches if m[1] and m[1] not in _RESERVED_WORDS]


def adapt_subscripts(code: str, variables: Mapping[str, Variable]) -> list[str]:
    """Returns the lines that mean `code`, where `variables` give its subscripts another meaning.

    `T_i` becomes one line for each of the scalars `T_1` and `T_2`. If `i` is itself a value of
    another line, the subscript of `A_i` is renamed. `a_i` is `A_i` if `a` is a scalar.
    """
    names = [name for name in list_names(code) if name.subscript[1:] in INDEX_NAMES]
    for text, subscript in names:
        index, variable = variables.get(subscript[1:]), variables.get(text)
        namesake = variables.get(text.swapcase())
        if variable and namesake and namesake.rank > variable.rank:
            code = code.replace(text + subscript, write_reference(namesake, variables))
        elif index and variable and index.line != variable.line:
            code = code.replace(text + subscript, write_reference(variable, variables))
    for text, subscript in names:
        scalars = [name for name in variables if name.startswith(f"{text}_")]
        if scalars and text not in variables and text + subscript not in variables:
            return [code.replace(subscript, name.removeprefix(text)) for name in scalars]
    return [code]


def write_reference(variable: Variable, variables: Mapping[str, Variable]) -> str:
    """Returns the text for each value of `variable`: `N`, `A_i` or `G_{i,j}`."""
    indices = list_index_names(variables)[: variable.rank]
    return format_element(variable.name, indices)


def list_counters(spec: InputSpec) -> set[str]:
    """Returns the names of the variables that a loop's count uses."""
    counts = (node.count for node in walk_layout(spec.layout) if isinstance(node, Loop))
    return {variable.name for variable in list_variables(*filter(None, counts))}


def parse_chain(code: str) -> Chain | None:
    """Returns `code` in ascending order if it is one chain of inequalities with no ellipsis."""
    if re.search(r"""[;:"']|\.\.| and | in """, code):
        return None
    parts = _OPERATOR.split(code.strip())
    groups, operators = list(map(_split_group, parts[::2])), parts[1::2]
    if operators and set(operators) <= _MIRRORED_OPERATORS.keys():
        return Chain(groups[::-1], [_MIRRORED_OPERATORS[each] for each in reversed(operators)])
    return Chain(groups, operators) if operators and set(operators) <= {"<", "<="} else None


def _split_group(text: str) -> list[str]:
    """Splits `text` at the commas that are outside brackets."""
    items, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items]


def simplify_count(code: str) -> str | None:
    """Returns `M+K` for `N+M+K - (N+1) + 1`, any other expression as it is, and else None."""
    try:
        parser = LineParser(code)
        syntax = parser.parse_expression()
        parser.expect_end()
    except InputError:
        return None
    terms: Counter[Syntax] = Counter()
    _collect_terms(syntax, 1, terms)
    offset = terms.pop(1, 0)
    factors = {term: factor for term, factor in terms.items() if factor}
    names = [term.text for term in factors if isinstance(term, Name) and not term.subscripts]
    if len(names) < len(factors) or set(factors.values()) != {1}:
        return code
    return "+".join(names) + (f"{offset:+}" if offset else "")


def _collect_terms(syntax: Syntax, sign: int, terms: Counter[Syntax]) -> None:
    """Adds each term's factor to `terms`. An integer is a factor of the term 1."""
    if isinstance(syntax, Call) and syntax.function in ("+", "-"):
        _collect_terms(syntax.arguments[0], sign, terms)
        _collect_terms(syntax.arguments[1], sign if syntax.function == "+" else -sign, terms)
    elif isinstance(syntax, int):
        terms[1] += sign * syntax
    else:
        terms[syntax] += sign


def merge_graphs(first: str, second: str) -> str | None:
    """Returns one line with the attributes of both, if they are about the same graph."""
    matches = [match for code in (first, second) if (match := GRAPH.fullmatch(code))]
    if len(matches) < 2 or matches[0][2] != matches[1][2]:
        return None
    function = "tree" if "tree" in (matches[0][1], matches[1][1]) else "graph"
    attributes = {x.strip(): None for match in matches for x in (match[3] or "").split(",") if x}
    if "simple" in attributes or function == "tree":
        attributes = {x: None for x in attributes if not x.startswith("no ")}
    return f"{function}({matches[0][2]}: {', '.join(attributes)}".removesuffix(": ")


def resolve_code(
    code: str, variables: Mapping[str, Variable], loops: tuple[Loop, ...] = ()
) -> Expression | None:
    """Returns the expression `code` within `loops`, or None if it is malformed."""
    try:
        parser = LineParser(code)
        syntax = parser.parse_expression()
        parser.expect_end()
        return Resolver(variables, loops).resolve_expressions(syntax)[0]
    except InputError:
        return None
