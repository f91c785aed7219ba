"""Gives each relation to its last quantity, and derives what it requires of the earlier ones.

This is Fourier-Motzkin elimination, from the last quantity to the first. From `1 <= K <= N` it
derives `1 <= N`, and from `N*M <= 100` and `2 <= M` it derives `N <= 50`. What it cannot derive
within its limits is left to the retries of the builder.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, product

from puzzlepad.spec.generation.planning import implications
from puzzlepad.spec.generation.planning.expressions import MAX_DEGREE, MAX_TERM_COUNT
from puzzlepad.spec.generation.planning.intervals import (
    estimate_count,
    estimate_interval,
    make_conflict_error,
    narrow_quantity,
)
from puzzlepad.spec.generation.planning.plan import Plan
from puzzlepad.spec.generation.planning.quantities import (
    INFINITY,
    Bound,
    Congruence,
    Function,
    Polynomial,
    Quantity,
    Relation,
    list_quantities,
    make_polynomial,
)

MAX_PAIR_COUNT = 64  # Of a lower and an upper bound of one quantity.
MAX_DERIVED_COUNT = 2_000


def eliminate_quantities(plan: Plan) -> list[Relation]:
    """Sets the bounds and conditions of each quantity. Returns all relations, old and derived."""
    return _Eliminator(plan).run_elimination()


class _Eliminator:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._known: set[tuple[Polynomial, str]] = set()
        self._relations_by_owner = defaultdict[Quantity, list[Relation]](list)
        self._derived_count = 0

    def run_elimination(self) -> list[Relation]:
        plan = self._plan
        self._add_relations(plan.relations)
        for quantity in sorted(plan.quantities, key=lambda each: -each.order):
            if quantity.role == "occurrences":
                self._add_relations(implications.list_occurrence_relations(plan, quantity))
            if quantity.role == "index":
                self._eliminate_index(quantity)
                loop_plan = plan.loops[quantity.loops[-1]]
                self._add_relations(implications.list_loop_relations(plan, loop_plan))
            elif quantity.role not in ("previous", "budget"):
                self._eliminate_quantity(quantity)
        return [each for owned in self._relations_by_owner.values() for each in owned]

    def _add_relations(self, relations: Iterable[Relation]) -> None:
        for polynomial, operator, line in relations:
            low, high = estimate_interval(polynomial)
            is_true = {">=": low >= 0, "=": low == high == 0, "!=": low > 0 or high < 0}[operator]
            if is_true or (polynomial, operator) in self._known:
                continue
            if not polynomial.quantities:
                raise make_conflict_error(self._plan, line)
            self._known.add((polynomial, operator))
            owner = max(polynomial.quantities, key=lambda each: each.order)
            if owner.depth == polynomial.depth:
                self._relations_by_owner[owner].append(Relation(polynomial, operator, line))

    def _add_derived(self, polynomial: Polynomial, source: Quantity, line: int) -> None:
        """Requires `polynomial` >= 0 wherever `source` has a value."""
        owner = max(polynomial.quantities, key=lambda each: each.order, default=None)
        if source.is_optional and not (owner and owner.is_optional):
            return
        for loop in reversed(source.loops):
            if polynomial.depth < len(loop.chain) and estimate_count(self._plan, loop)[0] < 1:
                if estimate_interval(polynomial)[0] >= 0:
                    return
                polynomial *= self._plan.loops[loop].count or 0  # An empty loop requires nothing.
        is_simple = len(polynomial.terms) <= MAX_TERM_COUNT and all(
            len(monomial) <= MAX_DEGREE for monomial in polynomial.terms
        )
        if is_simple and self._derived_count < MAX_DERIVED_COUNT:
            known_count = len(self._known)
            self._add_relations([Relation(polynomial.clear_denominators(), ">=", line)])
            self._derived_count += len(self._known) - known_count

    def _eliminate_index(self, index: Quantity) -> None:
        """What is linear in `index` holds in every iteration if it does in the first and last."""
        count = self._plan.loops[index.loops[-1]].count
        for polynomial, operator, line in self._relations_by_owner[index]:
            if operator == ">=" and count and (parts := polynomial.split_linear(index)):
                self._add_derived(parts[1], index, line)
                self._add_derived(parts[0] * (count - 1) + parts[1], index, line)

    def _eliminate_quantity(self, quantity: Quantity) -> None:
        for relation in self._relations_by_owner[quantity]:
            self._attach_relation(quantity, relation)
        lowers = [each for each in quantity.bounds if estimate_interval(each.slope)[0] >= 0]
        uppers = [each for each in quantity.bounds if estimate_interval(each.slope)[1] <= 0]
        earlier_lowers, earlier_uppers = _list_previous(lowers), _list_previous(uppers)
        if bool(earlier_lowers) != bool(earlier_uppers):
            for each in quantity, *earlier_lowers, *earlier_uppers:
                each.trend = 1 if earlier_lowers else -1
        for bounds, sign, limit in (lowers, 1, quantity.low), (uppers, -1, quantity.high):
            if abs(limit) < INFINITY:
                slope, offset = make_polynomial(sign), make_polynomial(-sign * limit)
                bounds.insert(
                    0, Bound(slope, offset, 0, Relation(slope * quantity + offset, ">=", 0))
                )
        for lower, upper in islice(product(lowers, uppers), MAX_PAIR_COUNT):
            if line := max(lower.relation.line, upper.relation.line):
                combined = lower.slope * upper.offset - upper.slope * lower.offset
                self._add_derived(combined, quantity, line)

    def _attach_relation(self, quantity: Quantity, relation: Relation) -> None:
        polynomial, operator, line = relation
        parts = polynomial.split_linear(quantity)
        if operator == "=" and parts:  # Two inequalities accompany it.
            return
        if operator != ">=" or not parts:
            quantity.conditions.append(relation)
            if operator == "=" and (congruence := _find_congruence(polynomial, quantity)):
                quantity.congruences.append(congruence)
            elif operator == ">=":
                self._relax_condition(relation, quantity)
        elif len(polynomial.quantities) > 1 or not polynomial.is_integral:
            quantity.bounds.append(Bound(*parts, max(each.depth for each in parts), relation))
        else:
            slope, offset = (each.terms.get((), 0) for each in parts)
            limit = offset // abs(slope)
            interval = (-limit, INFINITY) if slope > 0 else (-INFINITY, limit)
            narrow_quantity(self._plan, quantity, interval, line)

    def _relax_condition(self, relation: Relation, quantity: Quantity) -> None:
        """Derives a relation in which the terms with `quantity` have their greatest value."""
        terms = relation.polynomial.terms.items()
        dependent = Polynomial(term for term in terms if quantity in list_quantities(term[0]))
        if (greatest := estimate_interval(dependent)[1]) < INFINITY:
            self._add_derived(relation.polynomial - dependent + greatest, quantity, relation.line)


def _list_previous(bounds: list[Bound]) -> list[Quantity]:
    """Returns the quantities whose values in earlier iterations `bounds` read."""
    return [each.source for bound in bounds for each in bound.offset.quantities if each.source]


def _find_congruence(polynomial: Polynomial, quantity: Quantity) -> Congruence | None:
    """Recognizes `(±quantity + a) % m = r` as `polynomial` = 0."""
    for monomial, sign in polynomial.terms.items():
        function = monomial[0] if len(monomial) == 1 and abs(sign) == 1 else None
        if isinstance(function, Function) and function.operator == "%" and polynomial.is_integral:
            dividend, modulus = function.operands
            remainder = make_polynomial(function) - polynomial * sign
            parts = dividend.split_linear(quantity)
            is_free = quantity not in remainder.quantities + modulus.quantities
            if parts and is_free and parts[0].terms in ({(): 1}, {(): -1}):
                return Congruence((remainder - parts[1]) * parts[0], modulus)
    return None
