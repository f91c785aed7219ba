"""Creates a spec's quantities, and translates each constraint into the form that meets it."""

from collections.abc import Iterator
from fractions import Fraction

from puzzlepad.spec.generation.planning.expressions import (
    ExpressionTranslator,
    UntranslatableError,
    are_aligned,
)
from puzzlepad.spec.generation.planning.intervals import make_conflict_error
from puzzlepad.spec.generation.planning.pattern_lengths import PatternLengths, list_bits
from puzzlepad.spec.generation.planning.plan import ColumnGroup, LoopPlan, Plan, TextRules
from puzzlepad.spec.generation.planning.quantities import (
    Congruence,
    Function,
    Polynomial,
    Quantity,
    Relation,
    make_polynomial,
)
from puzzlepad.spec.model import (
    Alphabet,
    Choice,
    Comparison,
    Constant,
    Constraint,
    Decimals,
    Expression,
    Graph,
    InputSpec,
    Line,
    Loop,
    Membership,
    Operation,
    Pattern,
    Property,
    Reference,
    Variable,
    list_operands,
    list_variables,
    make_reference,
    walk_constraint,
    walk_layout,
)
from puzzlepad.spec.reader import INTEGER, REAL

DEFAULT_DECIMALS = 3
MAX_DECIMALS = 30
MAX_SPLIT_COUNT = 64  # The inequalities that replace one with `min`, `max` or `|X|`.


def translate_spec(spec: InputSpec) -> Plan:
    """Returns a plan with its quantities and relations, but with no order and no bounds yet."""
    plan = Plan(spec)
    for variable in spec.variables.values():
        _declare_variable(plan, variable)
    translator = _ConstraintTranslator(plan)
    for node in walk_layout(spec.layout):
        if isinstance(node, Loop):
            translator.add_loop(node)
        elif isinstance(node, Choice):
            for name in node.names:
                plan.quantity_by_name[name].is_optional = True
    for constraint in spec.constraints:
        translator.add_constraint(constraint)
    for name, rules in plan.texts.items():
        is_balanced = any(each.name == "balanced" for each in rules.properties)
        if is_balanced and rules.alphabet and not rules.alphabet.strip("()[]{}"):
            even = Congruence(Polynomial(), make_polynomial(2))
            plan.quantity_by_name[name].congruences.append(even)
    return plan


def _declare_variable(plan: Plan, variable: Variable) -> None:
    role = "length" if variable.kind == "string" else "value"
    quantity = plan.add_quantity(role, variable.loops, variable.line)  # type: ignore[arg-type]
    quantity.variable, plan.quantity_by_name[variable.name] = variable, quantity
    if variable.kind == "integer":
        quantity.key = variable.name
    elif variable.kind == "string":
        quantity.low, quantity.is_size, plan.texts[variable.name] = 1, True, TextRules()
    else:
        plan.min_decimals[variable.name], max_count = _find_decimals(plan.spec, variable)
        quantity.unit = 10**max_count


def _find_decimals(spec: InputSpec, variable: Variable) -> tuple[int, int]:
    """Returns the least and the greatest number of digits to write after the point."""
    stated = [x for x in spec.constraints if isinstance(x, Decimals) and x.variable is variable]
    if stated:
        return max(each.min_count for each in stated), min(each.max_count for each in stated)
    count = DEFAULT_DECIMALS
    for constant in _list_constants(spec, variable):
        counts = (k for k in range(MAX_DECIMALS) if (constant * 10**k).denominator == 1)
        count = max(count, next(counts, 0) + 1)
    return 1, count


def _list_constants(spec: InputSpec, variable: Variable) -> Iterator[Fraction]:
    """Yields the fractions in the constraints on `variable`."""
    for constraint in spec.constraints:
        is_relation = isinstance(constraint, Comparison | Membership)
        if is_relation and variable in list_variables(*list_operands(constraint)):
            values = [x.value for x in walk_constraint(constraint) if isinstance(x, Constant)]
            values += constraint.members if isinstance(constraint, Membership) else ()
            yield from (each for each in values if isinstance(each, Fraction))


class _ConstraintTranslator:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._translate_expressions = ExpressionTranslator(plan).translate_expressions

    def add_loop(self, loop: Loop) -> None:
        plan = self._plan
        plan.loops[loop] = loop_plan = LoopPlan(
            loop, plan.add_quantity("index", loop.chain, loop.line)
        )
        loop_plan.index.low = 0
        if loop.count is None:
            count = plan.add_quantity("count", loop.chain[:-1], loop.line)
            count.low, loop_plan.count = 1, count.polynomial
            self._exclude_sentinel(loop)
            return
        try:
            [loop_plan.count] = self._translate_expressions(loop.line, loop.count)
        except UntranslatableError:
            return
        plan.require_order(Polynomial(), loop_plan.count, loop.line)

    def _exclude_sentinel(self, loop: Loop) -> None:
        """Keeps the first line of each iteration from being the sentinel, if it has no array."""
        items = loop.body[0].items if loop.sentinel and isinstance(loop.body[0], Line) else ()
        if any(not isinstance(item, Loop) for item in items[len(loop.sentinel) :]):
            return
        distance = Polynomial()
        for item, token in zip(items, loop.sentinel, strict=False):
            if isinstance(item, Variable) and item.kind == "string" and len(items) == 1:
                self._plan.texts[item.name].excluded.append(" ".join(loop.sentinel))
            if not isinstance(item, Variable) or item.kind == "string":
                return
            if not (REAL if item.kind == "real" else INTEGER).fullmatch(token):
                return
            quantity = self._plan.quantity_by_name[item.name]
            difference = quantity.polynomial - Fraction(token) * quantity.unit
            distance += difference * difference
        if len(items) >= len(loop.sentinel) > 0:
            self._plan.relations.append(Relation(distance.clear_denominators(), "!=", loop.line))

    def add_constraint(self, constraint: Constraint) -> None:
        try:
            if isinstance(constraint, Comparison):
                self._add_comparison(constraint)
            elif isinstance(constraint, Membership):
                self._add_membership(constraint)
            elif isinstance(constraint, Alphabet):
                rules = self._plan.texts[constraint.variable.name]
                known = set(rules.alphabet or constraint.characters)
                rules.alphabet = "".join(filter(known.__contains__, constraint.characters))
                if not rules.alphabet.strip():
                    raise make_conflict_error(self._plan, constraint.line)
            elif isinstance(constraint, Pattern):
                self._plan.texts[constraint.variable.name].pattern = constraint.root
                lengths = list_bits(PatternLengths().get_lengths(constraint.root))
                self._restrict_members(constraint.variable, lengths, constraint.line)
            elif isinstance(constraint, Property):
                self._add_property(constraint)
            elif isinstance(constraint, Graph):
                self._add_graph(constraint)
        except UntranslatableError:
            if isinstance(constraint, Comparison | Membership):
                self._plan.cell_constraints.append(constraint)

    def _add_comparison(self, comparison: Comparison) -> None:
        line, operator, relations = comparison.line, comparison.operator, self._plan.relations
        for side, other in (comparison.left, comparison.right), (comparison.right, comparison.left):
            variable = _get_whole_variable(side)
            if variable and variable.kind == "string" and isinstance(other, Constant):
                if operator == "=":
                    self._add_membership(Membership(line, comparison.loops, side, (other.value,)))
                    return
                if operator == "!=":
                    self._plan.texts[variable.name].excluded.append(str(other.value))
                    return
        left, right = self._translate_expressions(line, comparison.left, comparison.right)
        difference = (right - left).clear_denominators()
        if operator == "<" and difference.is_integral:
            difference -= 1
        elif operator in ("<", "!="):
            relations.append(Relation(difference, "!=", line))
        if operator == "=":
            relations.append(Relation(difference, "=", line))
        for sign in {"=": (1, -1), "!=": ()}.get(operator, (1,)):
            relations += (Relation(x, ">=", line) for x in _split_conjunction(difference * sign))

    def _add_membership(self, membership: Membership) -> None:
        variable, line = _get_whole_variable(membership.operand), membership.line
        if variable and variable.kind == "string":
            rules = self._plan.texts[variable.name]
            texts = [str(each) for each in membership.members]
            rules.members = [each for each in texts if each in (rules.members or texts)]
            self._restrict_members(variable, list(map(len, rules.members)), line)
            return
        [operand] = self._translate_expressions(line, membership.operand)
        members = [Fraction(each) for each in membership.members]
        if (quantity := operand.get_quantity()) and quantity.variable:
            scaled = (each / operand.terms[quantity,] for each in members)
            integers = [int(each) for each in scaled if each.denominator == 1]
            self._restrict_members(quantity.variable, integers, line)
            return
        self._plan.require_order(make_polynomial(min(members)), operand, line)
        self._plan.require_order(operand, make_polynomial(max(members)), line)
        distances = (Operation("-", (membership.operand, Constant(each))) for each in members)
        magnitudes = tuple(Operation("abs", (each,)) for each in distances)
        [least] = self._translate_expressions(
            line, Operation("min", magnitudes * (1 + (len(members) == 1)))
        )
        self._plan.relations.append(Relation(least, "=", line))

    def _restrict_members(self, variable: Variable, members: list[int], line: int) -> None:
        quantity = self._plan.quantity_by_name[variable.name]
        known = set(members if quantity.members is None else quantity.members)
        quantity.members = sorted(known.intersection(members))
        if not quantity.members:
            raise make_conflict_error(self._plan, line)
        self._plan.require_order(make_polynomial(quantity.members[0]), quantity.polynomial, line)
        self._plan.require_order(quantity.polynomial, make_polynomial(quantity.members[-1]), line)

    def _add_property(self, constraint: Property) -> None:
        quantities = tuple(self._plan.quantity_by_name[x.name] for x in constraint.variables)
        first, line = quantities[0], constraint.line
        if constraint.name == "prime":
            first.prime_line = line
            self._plan.require_order(make_polynomial(2), first.polynomial, line)
        elif constraint.name == "symmetric":
            self._plan.symmetries.append(constraint)
            counts = [self._plan.loops[x].count for x in first.loops[len(constraint.loops) :]]
            height, width = [*counts, first.polynomial][:2]
            if height and width:
                self._plan.require_order(height, width, line)
                self._plan.require_order(width, height, line)
        elif strings := [each for each in constraint.variables if each.kind == "string"]:
            self._plan.texts[strings[0].name].properties.append(constraint)
        elif group := self._find_group(quantities):
            group.properties.append(constraint)

    def _add_graph(self, graph: Graph) -> None:
        variables = filter(None, (graph.source, graph.target))
        [vertex_count] = self._translate_expressions(graph.line, graph.vertex_count)
        if any(each.role != "value" for each in vertex_count.quantities):
            return
        group = self._find_group(tuple(self._plan.quantity_by_name[x.name] for x in variables))
        if group and not group.graph:
            group.graph, group.vertex_count = graph, vertex_count

    def _find_group(self, quantities: tuple[Quantity, ...]) -> ColumnGroup | None:
        """Returns None unless `quantities` are different columns of one length."""
        loop = min(quantities, key=lambda each: each.serial).loops[-1]
        are_columns = all(
            each.loops[:-1] == loop.chain[:-1] and are_aligned(each.loops[-1], loop)
            for each in quantities
        )
        if not are_columns or len(set(quantities)) < len(quantities):
            return None
        groups = self._plan.loops[loop].groups
        if not any(each.quantities == quantities for each in groups):
            groups.append(ColumnGroup(quantities))
        return next(each for each in groups if each.quantities == quantities)


def _get_whole_variable(expression: Expression) -> Variable | None:
    """Returns the variable of `expression` if that stands for each of its values."""
    if isinstance(expression, Reference) and expression == make_reference(expression.variable):
        return expression.variable
    return None


def _split_conjunction(polynomial: Polynomial) -> list[Polynomial]:
    """Returns polynomials that are all >= 0 exactly if `polynomial` is: 9 - |X| gives 9 ± X."""
    pending, results = [polynomial], list[Polynomial]()
    while pending and len(pending) + len(results) < MAX_SPLIT_COUNT:
        current = pending.pop()
        for monomial, coefficient in current.terms.items():
            function = monomial[0] if len(monomial) == 1 else None
            concave_operators = ("min",) if coefficient > 0 else ("max", "abs")
            if isinstance(function, Function) and function.operator in concave_operators:
                rest = current - make_polynomial(function) * coefficient
                negations = [-function.operands[0]] if function.operator == "abs" else []
                pending += (rest + x * coefficient for x in (*function.operands, *negations))
                break
        else:
            results.append(current)
    return [each.clear_denominators() for each in results + pending]
