"""Parses a line such as `X in {1, 2}`."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import (
    Alphabet,
    Constant,
    Constraint,
    Expression,
    Membership,
    Operation,
    Position,
    Reference,
    Variable,
    make_reference,
)
from puzzlepad.spec.syntax.comparisons import parse_operands
from puzzlepad.spec.syntax.declarations import set_kind
from puzzlepad.spec.syntax.expressions import LineParser, Name
from puzzlepad.spec.syntax.guards import apply_guards, check_conditions, resolve_guards
from puzzlepad.spec.syntax.index_ranges import parse_conditions, split_index_range
from puzzlepad.spec.syntax.numbered_names import Expansion, expand_numbered_names
from puzzlepad.spec.syntax.resolver import Resolver, find_variable, is_string


class SetLine(NamedTuple):
    expansions: list[Expansion]  # Each has one operand.
    members: tuple[int | Fraction | str, ...]


def parse_set_line(code: str, variables: Mapping[str, Variable]) -> SetLine:
    parser = LineParser(code)
    conditions = parse_conditions(split_index_range(parser, variables))
    operands = parse_operands(parser)
    check_conditions(conditions, operands, variables)
    parser.expect_text("in")
    parser.expect_text("{")
    resolved = Resolver({}).resolve_expressions(*parser.parse_list("}"))
    parser.expect_end()
    members = [each.value for each in resolved if isinstance(each, Constant)]
    if any(isinstance(member, str) for member in members):
        members = list(map(str, members))
    expansions = [x for y in operands for x in expand_numbered_names([y], conditions, variables)]
    return SetLine(expansions, tuple(dict.fromkeys(members)))


def apply_member_kinds(line: SetLine, variables: Mapping[str, Variable]) -> None:
    """Sets the kind of each variable that the members of `line` make a string or a real."""
    for [name], _ in line.expansions:
        match = find_variable(variables, name) if isinstance(name, Name) else None
        if match and isinstance(line.members[0], str):
            set_kind(match[0], "string", has_spaces=any(" " in str(x) for x in line.members))
        elif match and not all(isinstance(member, int) for member in line.members):
            set_kind(match[0], "real")


def resolve_set_line(
    line: SetLine,
    variables: Mapping[str, Variable],
    line_number: int,
    comparisons: Sequence[Constraint],
) -> Iterator[Constraint]:
    for [syntax], conditions in line.expansions:
        resolver, members = Resolver(variables), line.members
        [operand] = resolver.resolve_expressions(syntax)
        if isinstance(operand, Operation) and operand.operator == "char":
            members = tuple(map(str, members))
            has_valid_types = all(len(str(each)) == 1 for each in members)
        else:
            has_valid_types = is_string(operand) == isinstance(members[0], str)
        if not has_valid_types:
            raise InputError(Message("spec.error.operands", operator="in"))
        guards = resolve_guards(resolver, conditions, [operand], comparisons)
        operand = apply_guards(operand, guards)
        if variable := _find_spelled_variable(operand):
            yield Alphabet(line_number, variable.loops, variable, "".join(map(str, members)))
        else:
            yield Membership(line_number, tuple(resolver.loops), operand, members)


def _find_spelled_variable(operand: Expression) -> Variable | None:
    """Returns the string variable of which `operand` stands for every character."""
    match operand:
        case Operation("char", (Reference(variable) as text, Position(loop))):
            return (
                variable if loop.is_over_characters and text == make_reference(variable) else None
            )
    return None
