"""Expands a name such as `x_i` to the scalars `x_1`, `x_2` and so on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import COMPARATORS
from puzzlepad.spec.model import Constant, Variable
from puzzlepad.spec.syntax.expressions import Name, Syntax, substitute_syntax, walk_syntax
from puzzlepad.spec.syntax.guards import list_indices, select_conditions
from puzzlepad.spec.syntax.index_ranges import Condition
from puzzlepad.spec.syntax.resolver import Resolver, find_variable

MAX_EXPANSION_COUNT = 100  # The combinations of index values in one comparison.

Expansion = tuple[list[Syntax], list[Condition]]


def expand_numbered_names(
    operands: Sequence[Syntax], conditions: Sequence[Condition], variables: Mapping[str, Variable]
) -> list[Expansion]:
    """Returns `operands` for each value of their indices, with the `conditions` left to check.

    Without a numbered name, that is one expansion.
    """
    conditions = select_conditions(conditions, operands, variables)
    numbers_by_name = dict(_list_numbered_names(operands, variables))
    numbers_by_index = {
        index: numbers
        for name, numbers in numbers_by_name.items()
        for index in sorted(list_indices(name.subscripts, variables), key=str)
    }
    if not numbers_by_index:
        return [(list(operands), conditions)]
    if prod(map(len, numbers_by_index.values())) > MAX_EXPANSION_COUNT:
        raise InputError(Message("spec.error.too_complex"))
    expansions = []
    for values in product(*numbers_by_index.values()):
        replacements: dict[Syntax, Syntax] = dict(zip(numbers_by_index, values, strict=True))
        are_defined = True
        for name, numbers in numbers_by_name.items():
            number = _evaluate_constant(substitute_syntax(name.subscripts[0], replacements))
            are_defined &= number in numbers
            replacements[name] = Name(name.text, (number,))
        if are_defined and all(_is_met(each, replacements) for each in conditions):
            expansions.append([substitute_syntax(each, replacements) for each in operands])
    if not expansions:
        raise InputError(Message("spec.error.index_bounds"))
    return [(each, []) for each in expansions]


def _list_numbered_names(
    operands: Sequence[Syntax], variables: Mapping[str, Variable]
) -> Iterator[tuple[Name, list[int]]]:
    """Yields each name such as `x_i` that is no array, with the numbers that `x` has."""
    for node in (each for operand in operands for each in walk_syntax(operand)):
        is_indexed = isinstance(node, Name) and len(node.subscripts) == 1
        if isinstance(node, Name) and is_indexed and not _is_array(node, variables):
            parts = (name.rpartition("_") for name in variables)
            numbers = [int(x) for text, _, x in parts if text == node.text and x.isdecimal()]
            if numbers and list_indices(node.subscripts, variables):
                yield node, numbers


def _is_array(name: Name, variables: Mapping[str, Variable]) -> bool:
    """Whether `name` matches a variable. The scalar `N` does not hide `n_1` and `n_2`."""
    match = find_variable(variables, name)
    return match is not None and (not match[1] or match[0].name == name.text)


def _is_met(condition: Condition, replacements: Mapping[Syntax, Syntax]) -> bool:
    sides = (substitute_syntax(each, replacements) for each in (condition.left, condition.right))
    return COMPARATORS[condition.operator](*map(_evaluate_constant, sides))


def _evaluate_constant(syntax: Syntax) -> int:
    if not any(isinstance(each, Name) for each in walk_syntax(syntax)):
        match Resolver({}).resolve_expressions(syntax):
            case [Constant(int(value))]:
                return value
    raise InputError(Message("spec.error.index_range"))
