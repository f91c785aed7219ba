"""Resolves the names in expressions, and finds the loops over which they range.

`1 <= A_i <= B_i` must hold for every `i`. The index binds to the loop of the first variable that it
subscripts, and a variable with no subscript stands for each of its values. The loops of one
constraint must be nested, so checking it takes time linear in the input.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import MAX_BITS, MAX_DIGITS, apply_operator
from puzzlepad.spec.model import (
    Aggregate,
    Constant,
    Expression,
    Loop,
    Operation,
    Operator,
    Position,
    Reference,
    Variable,
    make_reference,
    split_offset,
)
from puzzlepad.spec.syntax.expressions import TUPLE, Call, Name, Syntax, flatten_name

INDEX_NAMES = ("i", "j", "k")


class Resolver:
    """Resolves the expressions of one constraint or count. `loops` grows as they need."""

    def __init__(self, variables: Mapping[str, Variable], loops: Sequence[Loop] = ()) -> None:
        self.loops = list(loops)
        self._variables = variables
        self._indices: dict[str, Loop] = {loop.index: loop for loop in loops if loop.index}
        self._aggregates: dict[Call, Expression] = {}

    def resolve_expressions(self, *expressions: Syntax) -> list[Expression]:
        leaves = [leaf for expression in expressions for leaf in _list_leaves(expression)]
        for leaf in sorted(leaves, key=self._measure_depth, reverse=True):
            if isinstance(leaf, Call):
                self._aggregates[leaf] = self._resolve_aggregate(leaf)
            elif match := find_variable(self._variables, leaf):
                self._bind_indices(*match)
        return list(map(self._resolve_expression, expressions))

    def _measure_depth(self, leaf: Name | Call) -> float:
        if isinstance(leaf, Call):
            inner_depth = max(map(self._measure_depth, _list_leaves(leaf.arguments[0])), default=0)
            return inner_depth - 0.5
        match = find_variable(self._variables, leaf)
        return len(match[0].loops) if match else 0

    def _bind_indices(self, variable: Variable, subscripts: tuple[Syntax, ...]) -> None:
        pairs, character_index = _align_subscripts(variable, subscripts)
        for loop, subscript in pairs:
            if subscript is None:
                self._join_loop(loop)
            else:
                self._bind_subscript(subscript, loop)
        if character_index is not None and any(self._list_new_indices(character_index)):
            if tuple(self.loops) != variable.loops:
                raise InputError(Message("spec.error.character_index", name=variable.name))
            self._bind_subscript(character_index, _make_character_loop(variable))

    def _bind_subscript(self, subscript: Syntax, loop: Loop) -> None:
        for index in self._list_new_indices(subscript):
            joined = self._join_loop(loop)
            if joined in self._indices.values():
                raise InputError(Message("spec.error.unrelated", spec_line=loop.line))
            self._indices[index] = joined

    def _list_new_indices(self, subscript: Syntax) -> Iterator[str]:
        for leaf in _list_leaves(subscript):
            is_index = isinstance(leaf, Name) and is_index_name(leaf, self._variables)
            if isinstance(leaf, Name) and is_index and leaf.text not in self._indices:
                yield leaf.text

    def _join_loop(self, loop: Loop) -> Loop:
        """Returns the element of `loops` that iterates `loop`: itself, or one of equal length."""
        parent = self._join_loop(loop.parent) if loop.parent else None
        depth = len(loop.chain) - 1
        if depth == len(self.loops) and parent is loop.parent:
            self.loops.append(loop)
        joined = self.loops[depth] if depth < len(self.loops) else None
        if joined is loop or (joined and loop.count and joined.count == loop.count):
            return joined
        raise InputError(Message("spec.error.unrelated", spec_line=loop.line))

    def _resolve_expression(self, syntax: Syntax) -> Expression:
        if isinstance(syntax, Name):
            return self._resolve_name(syntax)
        if not isinstance(syntax, Call):
            return Constant(syntax)
        if _is_aggregate(syntax):
            return self._aggregates[syntax]
        operands = tuple(map(self._resolve_expression, syntax.arguments))
        function = syntax.function
        if function == "|":
            function = "len" if is_string(operands[0]) else "abs"
        has_valid_count = len(operands) == 1 if function in ("len", "abs") else len(operands) > 1
        has_valid_types = all(is_string(each) == (function == "len") for each in operands)
        if function in ("sum", "count", TUPLE) or not (has_valid_count and has_valid_types):
            raise InputError(Message("spec.error.operands", operator=syntax.function))
        return make_operation(cast(Operator, function), *operands)

    def _resolve_name(self, name: Name) -> Expression:
        loop = self._indices.get(name.text) if name.text not in self._variables else None
        match = None if loop else find_variable(self._variables, name)
        if not match:
            loop = loop or next((each for each in self.loops if each.index == name.text), None)
            if not loop and name.text in INDEX_NAMES[:2]:  # `k` is as often a value.
                raise InputError(Message("spec.error.index_range"))
            if not loop or name.subscripts:
                raise InputError(Message("spec.error.unknown_name", name=flatten_name(name)))
            return add_offset(Position(loop), loop.start)
        variable, subscripts = match
        pairs, character_index = _align_subscripts(variable, subscripts)
        positions = tuple(
            Position(self._join_loop(each))
            if subscript is None
            else self._resolve_position(subscript, each.start)
            for each, subscript in pairs
        )
        reference = Reference(variable, positions)
        if character_index is None:
            return reference
        return Operation("char", (reference, self._resolve_position(character_index, 1)))

    def _resolve_position(self, subscript: Syntax, start: int) -> Expression:
        if is_string(index := self._resolve_expression(subscript)):
            raise InputError(Message("spec.error.operands", operator="_"))
        return add_offset(index, -start)

    def _resolve_aggregate(self, call: Call) -> Expression:
        inner = Resolver(self._variables)
        operand, *items = inner.resolve_expressions(*call.arguments)
        if any(loop.is_over_characters for loop in inner.loops):
            raise InputError(Message("spec.error.operands", operator=call.function))
        names = [leaf for leaf in _list_leaves(call.arguments[0]) if isinstance(leaf, Name)]
        matches = list(filter(None, (find_variable(self._variables, name) for name in names)))
        function, loop_count = call.function, 1
        if matches:
            variable, subscripts = max(matches, key=lambda match: len(match[0].loops))
            loop_count = count_group_loops(variable, subscripts)
        if items:  # count(S, "a") counts within a string, and then sums over an array's elements.
            if not isinstance(items[0], Constant) or is_string(items[0]) != is_string(operand):
                raise InputError(Message("spec.error.operands", operator=function))
            is_one_string = matches and not (variable.rank and variable.loops[-1] in inner.loops)
            if is_one_string and is_string(operand):
                loop_count = 0
            function, operand = "sum", Operation("occurrences", (operand, items[0]))
        if loop_count > len(inner.loops) or (function != "count" and is_string(operand)):
            raise InputError(Message("spec.error.operands", operator=call.function))
        outer_loops = inner.loops[: len(inner.loops) - loop_count]
        for loop in outer_loops:
            if self._join_loop(loop) is not loop:
                raise InputError(Message("spec.error.unrelated", spec_line=loop.line))
        self._indices |= {
            name: loop for name, loop in inner._indices.items() if loop in outer_loops
        }
        if not loop_count:
            return operand
        return Aggregate(function, operand, tuple(inner.loops[len(outer_loops) :]))  # type: ignore[arg-type]


def find_variable(
    variables: Mapping[str, Variable], name: Name
) -> tuple[Variable, tuple[Syntax, ...]] | None:
    """Returns the variable of `name` and its subscripts. An exact match precedes another case."""
    spellings = ((flatten_name(name), ()), (name.text, name.subscripts))
    for text, subscripts in spellings:
        if text in variables:
            return variables[text], subscripts
    for text, subscripts in spellings:
        for other_text in (text.upper(), text.lower()):
            if other_text in variables:
                return variables[other_text], subscripts
    return None


def is_index_name(name: Name, variables: Mapping[str, Variable]) -> bool:
    """Whether `name` is one letter that names no variable. `k` is an index even beside `K`."""
    if len(name.text) > 1 or name.subscripts or name.text in variables:
        return False
    return name.text in INDEX_NAMES or not find_variable(variables, name)


def count_group_loops(variable: Variable, subscripts: tuple[Syntax, ...]) -> int:
    """Returns how many of the last loops of `variable` a sum or a property ranges over.

    That is the whole array or grid, one row for `G_i`, or the innermost `repeat` for a scalar.
    """
    is_row = 0 < len(subscripts) < variable.rank
    return variable.rank - len(subscripts) if is_row else max(1, variable.rank)


def is_string(expression: Expression) -> bool:
    if isinstance(expression, Constant):
        return isinstance(expression.value, str)
    if isinstance(expression, Reference):
        return expression.variable.kind == "string"
    return isinstance(expression, Operation) and expression.operator == "char"


def make_operation(operator: Operator, *operands: Expression) -> Expression:
    """Returns the operation, with constants folded."""
    values = [operand.value for operand in operands if isinstance(operand, Constant)]
    if len(values) == len(operands):
        if (value := apply_operator(operator, *values)) is None:
            raise InputError(Message("spec.error.operands", operator=operator))
        if max(abs(value.numerator), value.denominator).bit_length() > MAX_BITS:
            raise InputError(Message("spec.error.number_size", limit=MAX_DIGITS))
        return Constant(int(value) if value.denominator == 1 else value)
    last = operands[-1]
    if operator in ("+", "-") and isinstance(last, Constant) and isinstance(last.value, int):
        return add_offset(operands[0], last.value if operator == "+" else -last.value)
    return Operation(operator, operands)


def add_offset(expression: Expression, offset: int) -> Expression:
    """Returns `expression + offset`. `N - 1` is always `N + (-1)`, and `N + 0` is `N`."""
    base, old_offset = split_offset(expression)
    offset += old_offset
    if isinstance(base, Constant) and not isinstance(base.value, str):
        return Constant(base.value + offset)
    return Operation("+", (base, Constant(offset))) if offset else base


def _make_character_loop(variable: Variable) -> Loop:
    parent = variable.loops[-1] if variable.loops else None
    length = Operation("len", (make_reference(variable),))
    return Loop(
        parent, variable.line, count=length, names=(variable.name,), is_over_characters=True
    )


def _align_subscripts(
    variable: Variable, subscripts: tuple[Syntax, ...]
) -> tuple[list[tuple[Loop, Syntax | None]], Syntax | None]:
    """Pairs each loop of `variable` with its subscript. Also returns a character's subscript."""
    character_index = None
    if variable.kind == "string" and len(subscripts) > variable.rank:
        subscripts, character_index = subscripts[:-1], subscripts[-1]
    skipped_count = len(variable.loops) - max(variable.rank, len(subscripts))
    if skipped_count < 0:
        raise InputError(Message("spec.error.subscripts", name=variable.name))
    padded = [*[None] * skipped_count, *subscripts, *[None] * variable.rank]
    return list(zip(variable.loops, padded, strict=False)), character_index


def _is_aggregate(call: Call) -> bool:
    if call.function == "count":
        return len(call.arguments) <= 2
    return call.function in ("sum", "min", "max") and len(call.arguments) == 1


def _list_leaves(syntax: Syntax) -> Iterator[Name | Call]:
    """Yields the names and the outermost aggregates in `syntax`, including those in subscripts."""
    if isinstance(syntax, Name):
        yield syntax
        for subscript in syntax.subscripts:
            yield from _list_leaves(subscript)
    elif isinstance(syntax, Call):
        if _is_aggregate(syntax):
            yield syntax
        else:
            for argument in syntax.arguments:
                yield from _list_leaves(argument)
