"""The samples' values under a spec, against which a proposed spec line is checked."""

from collections.abc import Sequence
from itertools import chain
from math import inf, log2
from typing import Any, NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.candidates import format_element, list_index_names
from puzzlepad.spec.model import (
    Constraint,
    InputSpec,
    Loop,
    Values,
    Variable,
    list_variables,
    walk_layout,
)
from puzzlepad.spec.syntax.lines import MAX_CODE_CHARS
from puzzlepad.spec.syntax.parser import parse_constraint
from puzzlepad.spec.validation import list_violations

MAX_CHECKED_VALUES = 2_000_000  # Over all checks. Later proposals count as not holding.
MIN_CHECK_COST = 1_000  # Parsing a line takes about as long as checking this many values.


class Guess(NamedTuple):
    code: str  # One line of a spec.
    reason: Message
    log_odds: float = inf  # As in `Proposal`. It is infinite if generation needs the line.


class Proposal(NamedTuple):
    """Alternative lines that may hold in all samples, the strictest first."""

    codes: Sequence[str]
    reason: Message
    prior: float = 1.0  # About the share of problems that make this promise.
    evidence_bits: float = 0.0  # It holds in the samples by chance once in 2^evidence_bits times.

    @property
    def log_odds(self) -> float:
        """The base-2 logarithm of the odds that the problem promises it, given that it holds."""
        return log2(self.prior) + self.evidence_bits


class StatedRoles(NamedTuple):
    """The names of the variables that the statement describes as counts, and as coordinates."""

    count_names: frozenset[str] = frozenset()
    coordinate_names: frozenset[str] = frozenset()


class Evidence:
    def __init__(
        self, spec: InputSpec, sample_values: Sequence[Values], roles: StatedRoles | None = None
    ) -> None:
        self.spec = spec
        self.roles = roles or StatedRoles()
        self.sample_values = sample_values
        self.variables = list(spec.variables.values())
        self.loops = [node for node in walk_layout(spec.layout) if isinstance(node, Loop)]
        self.count_variables = {each for loop in self.loops for each in list_count_variables(loop)}
        self.index_names = list_index_names(spec.variables)
        self._columns: dict[Variable, list[Any]] = {}
        self._groups: dict[Variable, list[list[Any]]] = {}
        self._remaining_budget = MAX_CHECKED_VALUES

    def get_column(self, variable: Variable) -> list[Any]:
        """Returns all values of `variable` in all samples."""
        if variable not in self._columns:
            self._columns[variable] = list(chain.from_iterable(self.list_groups(variable)))
        return self._columns[variable]

    def list_magnitudes(self, variable: Variable) -> list[Any]:
        """Returns the values of `variable`, or their lengths if they are strings."""
        column = self.get_column(variable)
        return list(map(len, column)) if variable.kind == "string" else column

    def list_groups(self, variable: Variable) -> list[list[Any]]:
        """Returns the values of `variable`, in one list for each run of its innermost loop."""
        if variable not in self._groups:
            groups = [[values[variable.name]] for values in self.sample_values]
            for _ in variable.loops:
                groups = [items for group in groups for items in group if items is not None]
            self._groups[variable] = [[x for x in group if x is not None] for group in groups]
        return self._groups[variable]

    def list_outer_scalars(self, variable: Variable) -> list[Variable]:
        """Returns the integers that are read before `variable` and constant over its array."""
        outer_loops = variable.loops[: len(variable.loops) - variable.rank]
        return [
            each
            for each in self.variables[: self.variables.index(variable)]
            if each.kind == "integer" and each.loops == outer_loops[: len(each.loops)]
            if not each.rank
        ]

    def is_case_count(self, variable: Variable) -> bool:
        """Whether `variable` counts the blocks of several lines that follow the first line."""
        *header, last = self.spec.layout
        if not isinstance(last, Loop) or len(header) != 1:
            return False
        return len(last.body) > 1 and list_count_variables(last) == [variable]

    def format_variable(self, variable: Variable) -> str:
        return format_element(variable.name, self.index_names[: variable.rank])

    def format_magnitude(self, variable: Variable) -> str:
        """Returns `A_i` for a number, and `|S_i|` for a string."""
        name = self.format_variable(variable)
        return f"|{name}|" if variable.kind == "string" else name

    def is_satisfied(self, code: str) -> bool:
        """Whether the spec line `code` is well-formed, and all samples satisfy it."""
        if self._remaining_budget <= 0 or len(code) > MAX_CODE_CHARS:
            return False
        constraints = self.parse_code(code)
        lengths = (len(self.get_column(each)) for each in self.variables if each.name in code)
        self._remaining_budget -= MIN_CHECK_COST + max(lengths, default=0)
        violations = (list_violations(constraints, values) for values in self.sample_values)
        return bool(constraints) and not any(map(any, violations))

    def parse_code(self, code: str) -> Sequence[Constraint]:
        """Returns no constraints if `code` is malformed, as for a name that is a keyword."""
        try:
            return parse_constraint(code, self.spec)
        except InputError:
            return ()


def list_count_variables(loop: Loop) -> list[Variable]:
    return list_variables(loop.count) if loop.count else []
