"""Describes a broken constraint: its line, the values that break it, and their line."""

from collections.abc import Iterator

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.evaluation import MAX_BITS, Scope
from puzzlepad.spec.graphs import list_broken_properties
from puzzlepad.spec.model import (
    Aggregate,
    Constant,
    Constraint,
    Expression,
    Graph,
    InputSpec,
    Operation,
    Reference,
    Variable,
    list_operands,
    walk_constraint,
)
from puzzlepad.spec.reader import InputReader, shorten_text


def make_violation_error(
    spec: InputSpec, reader: InputReader, constraint: Constraint, scope: Scope
) -> InputError:
    """`constraint` fails at the positions of `scope`, whose values `reader` has read."""
    fields = {"code": spec.code_lines[constraint.line - 1], "spec_line": constraint.line}
    if isinstance(constraint, Graph):
        broken_property = next(list_broken_properties(constraint, scope))
        message = Message("spec.input.graph", name=broken_property, **fields)
    elif descriptions := list(dict.fromkeys(_describe_operands(constraint, scope))):
        message = Message("spec.input.violation", values=", ".join(descriptions), **fields)
    else:
        message = Message("spec.input.unmet", **fields)
    references = [each for each in walk_constraint(constraint) if isinstance(each, Reference)]
    if not references:
        return InputError(message)
    last = max(references, key=lambda reference: reference.variable.line)
    return InputError(message, reader.find_line(last.variable, _evaluate_path(last, scope)))


def _evaluate_path(reference: Reference, scope: Scope) -> list[int]:
    """Returns the leading subscripts of `reference` that the positions of `scope` determine."""
    path = []
    try:
        for subscript in reference.subscripts:
            path.append(scope.evaluate_expression(subscript))
    except KeyError:
        pass
    return path if None not in path else []


def _describe_operands(constraint: Constraint, scope: Scope) -> Iterator[str]:
    """Yields a text such as "A_3 = 0" for each value that `constraint` reads at `scope`."""
    pending = list_operands(constraint)
    while pending:
        operand = pending.pop(0)
        if isinstance(operand, Operation) and operand.operator != "len":
            pending[:0] = operand.operands
        elif not isinstance(operand, Constant) and (label := _make_label(operand, scope)):
            value = scope.evaluate_expression(operand)
            is_huge = isinstance(value, int) and value.bit_length() > MAX_BITS
            yield f"{label} = {'…' if is_huge else shorten_text(str(value))}"


def _make_label(expression: Expression, scope: Scope) -> str | None:
    if isinstance(expression, Operation) and expression.operator == "len":
        label = _make_label(expression.operands[0], scope)
        return label and f"|{label}|"
    if isinstance(expression, Aggregate):
        operand = expression.operand
        name = operand.variable.name if isinstance(operand, Reference) else "…"
        return f"{expression.function}({name})"
    if not isinstance(expression, Reference):
        return None
    path = _evaluate_path(expression, scope)
    return (
        _format_name(expression.variable, path) if len(path) == len(expression.subscripts) else None
    )


def _format_name(variable: Variable, path: list[int]) -> str:
    """Returns a name such as "A_3" or "G_{1,2}" for the value at the positions `path`."""
    indices = [str(at + loop.start) for at, loop in zip(path, variable.loops, strict=True)]
    subscript = ",".join(indices[len(indices) - variable.rank :])
    if not subscript:
        return variable.name
    return f"{variable.name}_{subscript if variable.rank == 1 else f'{{{subscript}}}'}"
