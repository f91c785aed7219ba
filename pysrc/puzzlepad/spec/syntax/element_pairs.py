"""Recognizes the comparisons between elements that state a property of a whole array."""

from collections.abc import Mapping, Sequence

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Position, Property, PropertyName, Reference, Variable
from puzzlepad.spec.syntax.expressions import TUPLE, Call, Name, Syntax, substitute_syntax
from puzzlepad.spec.syntax.guards import Guard, list_indices, resolve_guards
from puzzlepad.spec.syntax.index_ranges import Condition
from puzzlepad.spec.syntax.resolver import Resolver, add_offset

PROPERTY_BY_OPERATOR: dict[str, PropertyName] = {
    "<": "increasing",
    "<=": "nondecreasing",
    ">": "decreasing",
    ">=": "nonincreasing",
    "!=": "distinct",
}
_MIRRORED_OPERATORS = {"<": ">", "<=": ">="}


def find_pair_property(
    comparison: Condition,
    conditions: Sequence[Condition],
    variables: Mapping[str, Variable],
    line_number: int,
) -> Property | None:
    """Recognizes `A_i != A_j`, `A_i < A_j (i < j)` and `(U_i, V_i) != (U_j, V_j)`."""
    left, operator, right = comparison
    firsts, seconds = (list_indices([each], variables) for each in (left, right))
    if len(firsts) != 1 or len(seconds) != 1 or firsts == seconds:
        return None
    [first], [second] = firsts, seconds
    replacements: dict[Syntax, Syntax] = {second: first}
    names = left.arguments if isinstance(left, Call) and left.function == TUPLE else (left,)
    are_elements = all(isinstance(each, Name) and each.subscripts == (first,) for each in names)
    if not are_elements or substitute_syntax(right, replacements) != left:
        return None
    resolver = Resolver(variables)
    elements = resolver.resolve_expressions(*names)
    columns = tuple(x.variable for x in elements if isinstance(x, Reference) and x.subscripts)
    orders = {each for each in conditions if {each.left, each.right} == {first, second}}
    bounds = [
        Condition(substitute_syntax(x, replacements), name, substitute_syntax(y, replacements))
        for x, name, y in conditions
        if (x, name, y) not in orders
    ]
    name = _name_pair_property(comparison=Condition(first, operator, second), orders=orders)
    are_columns = len(columns) == len(names) and all(
        x.rank <= 1 and x.loops[:-1] == columns[0].loops[:-1] for x in columns
    )
    if not name or not are_columns or any(resolve_guards(resolver, bounds, elements)):
        raise InputError(Message("spec.error.index_pairs"))
    return Property(line_number, columns[0].loops[:-1], name, columns)


def _name_pair_property(comparison: Condition, orders: set[Condition]) -> PropertyName | None:
    """`comparison` has the indices of the two elements. `orders` are the conditions on both."""
    first, operator, second = comparison
    if operator == "!=":
        return "distinct" if all(each.operator in ("<", "!=") for each in orders) else None
    if operator != "=" and orders == {Condition(first, "<", second)}:
        return PROPERTY_BY_OPERATOR[operator]
    if operator != "=" and orders == {Condition(second, "<", first)}:
        return PROPERTY_BY_OPERATOR[_MIRRORED_OPERATORS[operator]]
    return None


def find_neighbour_property(
    comparison: Guard, guards: Sequence[Guard], line_number: int
) -> Property | None:
    """Recognizes `A_i < A_{i+1}` and `G_{i,j} = G_{j,i}`, which random values seldom meet."""
    left, operator, right = comparison
    if not (isinstance(left, Reference) and isinstance(right, Reference)):
        return None
    variable = left.variable
    if variable is not right.variable or not variable.loops:
        return None
    if operator in _MIRRORED_OPERATORS and not guards:
        if _is_successor(left, right):
            name = PROPERTY_BY_OPERATOR[operator]
        elif _is_successor(right, left):
            name = PROPERTY_BY_OPERATOR[_MIRRORED_OPERATORS[operator]]
        else:
            return None
        return Property(line_number, variable.loops[:-1], name, (variable,))
    if operator == "=" and _is_symmetry(left, right, guards):
        return Property(line_number, variable.loops[:-2], "symmetric", (variable,))
    return None


def _is_successor(element: Reference, successor: Reference) -> bool:
    *outer_positions, position = map(Position, element.variable.loops)
    *outer_subscripts, subscript = element.subscripts
    return (
        outer_subscripts == outer_positions
        and position in (subscript, successor.subscripts[-1])
        and successor.subscripts == (*outer_positions, add_offset(subscript, 1))
    )


def _is_symmetry(left: Reference, right: Reference, guards: Sequence[Guard]) -> bool:
    """One guard such as `i < j` omits only what the other elements imply."""
    loops = left.variable.loops
    positions = tuple(map(Position, loops))
    transposed = (*positions[:-2], *positions[:-3:-1])
    indices = {add_offset(Position(each), each.start) for each in loops[-2:]}
    is_complete = all({x.left, x.right} == indices and x.operator != "=" for x in guards)
    is_transposed = {left.subscripts, right.subscripts} == {positions, transposed}
    return len(loops) > 1 and is_transposed and is_complete and len(guards) <= 1
