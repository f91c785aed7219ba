"""Parses a line of comparisons, such as `1 <= L_i <= R_i <= N (1 <= i <= Q)`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Comparison, Constraint, Property, Variable
from puzzlepad.spec.syntax.element_pairs import (
    PROPERTY_BY_OPERATOR,
    find_neighbour_property,
    find_pair_property,
)
from puzzlepad.spec.syntax.expressions import ELLIPSIS, Call, LineParser, Name, Syntax
from puzzlepad.spec.syntax.guards import Guard, apply_guards, check_conditions, resolve_guards
from puzzlepad.spec.syntax.index_ranges import (
    OPERATORS,
    Condition,
    make_condition,
    parse_conditions,
    split_index_range,
)
from puzzlepad.spec.syntax.numbered_names import expand_numbered_names
from puzzlepad.spec.syntax.resolver import Resolver, find_variable, is_string


class _Chain(NamedTuple):
    """`operators[k]` is between `groups[k]` and `groups[k + 1]`. An empty group is an ellipsis."""

    groups: list[list[Syntax]]
    operators: list[str]


def parse_comparisons(
    code: str, variables: Mapping[str, Variable], line_number: int
) -> Iterator[Constraint]:
    parser = LineParser(code)
    conditions = parse_conditions(split_index_range(parser, variables))
    chains = list(_parse_chains(parser))
    operands = (each for chain in chains for group in chain.groups for each in group)
    check_conditions(conditions, operands, variables)
    for chain in chains:
        if [] in chain.groups:
            order, chain = _resolve_ellipsis(chain, variables, line_number)
            yield order
        for (lefts, rights), operator in zip(pairwise(chain.groups), chain.operators, strict=True):
            for left, right in product(lefts, rights):
                comparison = make_condition(left, operator, right)
                yield from _resolve_comparison(comparison, conditions, variables, line_number)


def _parse_chains(parser: LineParser) -> Iterator[_Chain]:
    if parser.is_at_end:
        raise parser.make_error(Message("spec.error.a_value"))
    while not parser.is_at_end:
        chain = _Chain([parse_operands(parser)], [])
        while operator := parser.accept_text(*OPERATORS):
            chain.operators.append(operator)
            chain.groups.append([] if parser.accept_text(ELLIPSIS) else parse_operands(parser))
        if not chain.operators:
            raise parser.make_error("“<=”")
        if not parser.accept_text(";", "and"):
            parser.expect_end()
        yield from _split_chain(chain)


def parse_operands(parser: LineParser) -> list[Syntax]:
    """Parses operands that are separated by commas. `A_1, ..., A_N` becomes `A`."""
    group = [parser.parse_operand()]
    while parser.accept_text(","):
        if parser.accept_text(ELLIPSIS):
            parser.accept_text(",")
            name = parser.parse_name().text
            elements = [each for each in group if isinstance(each, Name) and each.text == name]
            if not elements or elements[0].subscripts not in ((0,), (1,)):
                raise InputError(Message("spec.error.ellipsis"))
            group = [*(each for each in group if each not in elements), Name(name)]
        else:
            group.append(parser.parse_operand())
    return group


def _split_chain(chain: _Chain) -> Iterator[_Chain]:
    """Splits `1 <= A <= 5, 1 <= B` at its comma, but not `1 <= A, B <= 5`."""
    groups, operators = chain
    start = 0
    first_group = groups[0]
    for index in range(1, len(operators)):
        group = groups[index]
        is_complete = index - start >= 2 and len(operators) - index >= 2
        if len(group) > 1 and (is_complete or any(map(_is_constant, group[:2]))):
            yield _Chain(
                [first_group, *groups[start + 1 : index], group[:1]], operators[start:index]
            )
            start, first_group = index, group[1:]
    yield _Chain([first_group, *groups[start + 1 :]], operators[start:])


def _is_constant(syntax: Syntax) -> bool:
    if isinstance(syntax, Call):
        return all(map(_is_constant, syntax.arguments))
    return not isinstance(syntax, Name)


def _resolve_ellipsis(
    chain: _Chain, variables: Mapping[str, Variable], line_number: int
) -> tuple[Property, _Chain]:
    """Returns the order of `1 <= A_1 < ... < A_N <= 9`, and the chain `1 <= A <= 9`."""
    groups, operators = chain
    position = groups.index([])
    first, operator = groups[position - 1][0], operators[position - 1]
    match = find_variable(variables, Name(first.text)) if isinstance(first, Name) else None
    is_array = isinstance(first, Name) and first.subscripts and match and match[0].loops
    if not (isinstance(first, Name) and match and is_array and operator in PROPERTY_BY_OPERATOR):
        raise InputError(Message("spec.error.ellipsis"))
    variable = match[0]
    order = Property(line_number, variable.loops[:-1], PROPERTY_BY_OPERATOR[operator], (variable,))
    indices = [
        index
        for index, group in enumerate(groups)
        if not group or (isinstance(group[0], Name) and group[0].text == first.text)
    ]
    start, stop = indices[0], indices[-1]
    groups = [*groups[:start], [Name(first.text)], *groups[stop + 1 :]]
    return order, _Chain(groups, operators[:start] + operators[stop:])


def _resolve_comparison(
    comparison: Condition,
    all_conditions: Sequence[Condition],
    variables: Mapping[str, Variable],
    line_number: int,
) -> Iterator[Constraint]:
    operator, sides = comparison.operator, (comparison.left, comparison.right)
    for (left, right), conditions in expand_numbered_names(sides, all_conditions, variables):
        if left == right and comparison.left != comparison.right:  # `x_i != x_j`, where `i = j`.
            continue
        expanded = Condition(left, operator, right)
        yield find_pair_property(expanded, conditions, variables, line_number) or _make_comparison(
            expanded, conditions, Resolver(variables), line_number
        )


def _make_comparison(
    comparison: Condition, conditions: Sequence[Condition], resolver: Resolver, line_number: int
) -> Constraint:
    operator = comparison.operator
    left, right = resolver.resolve_expressions(comparison.left, comparison.right)
    if is_string(left) != is_string(right):
        raise InputError(Message("spec.error.operands", operator=operator))
    guards = list(resolve_guards(resolver, conditions, (left, right)))
    return find_neighbour_property(Guard(left, operator, right), guards, line_number) or Comparison(
        line_number, tuple(resolver.loops), apply_guards(left, guards), operator, right
    )
