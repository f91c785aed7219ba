"""Parses a spec: first its format, then its variables' kinds, and then its constraints."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import Constraint, InputSpec, Line, Loop, Variable, walk_layout
from puzzlepad.spec.syntax import comparisons, declarations, mistakes, sets
from puzzlepad.spec.syntax.expressions import LineParser
from puzzlepad.spec.syntax.format_lines import VERTICAL_ELLIPSIS
from puzzlepad.spec.syntax.index_ranges import OPERATORS, split_index_range
from puzzlepad.spec.syntax.layout import LayoutBuilder, locate_errors
from puzzlepad.spec.syntax.lines import (
    SourceLine,
    is_exclusion,
    list_doubts,
    parse_exclusion,
    split_lines,
)
from puzzlepad.spec.syntax.markup import remove_markup
from puzzlepad.spec.syntax.python_lines import ASSERTION, parse_assertion

MAX_CONSTRAINT_COUNT = 2_000

_LineKind = Literal["format", "declaration", "set", "comparison", "graph", "assertion", "exclusion"]


def parse_spec(text: str) -> InputSpec:
    """Raises InputError, with a line of `text`, if it is malformed or over a limit."""
    lines = list(map(_clean_line, split_lines(text)))
    lines_by_kind: dict[_LineKind, list[SourceLine]] = defaultdict(list)
    for line in lines:
        if line.code:
            lines_by_kind[_classify_line(line.code)].append(line)
    mistakes.check_format_lines(lines_by_kind["format"])
    builder = LayoutBuilder(lines_by_kind["format"])
    mistakes.check_variables(builder.variables)
    if not builder.variables:
        raise InputError(Message("spec.error.no_format"), 1)
    spec = InputSpec(tuple(line.code for line in lines), builder.layout, builder.variables)
    spec.constraints = _ConstraintParser(builder).parse_constraints(lines_by_kind)
    _check_spaced_strings(spec)
    for number, _, code, _ in lines_by_kind["assertion"]:
        with locate_errors(number):
            spec.assertions += (parse_assertion(code, spec.variables, number),)
    for number, _, code, _ in lines_by_kind["exclusion"]:
        with locate_errors(number):
            spec.exclusions[parse_exclusion(code)] = number
    spec.doubts = tuple(list_doubts(lines))
    return spec


def parse_constraint(code: str, spec: InputSpec) -> tuple[Constraint, ...]:
    """Returns the constraints of the one line `code`, over the variables of `spec`.

    Raises InputError if it is malformed. It must not change the kind of a variable.
    """
    code = remove_markup(code)
    variables, kind = spec.variables, _classify_line(code)
    if kind == "declaration":
        declaration = declarations.parse_declaration(code, variables, 0)
        properties = declarations.list_properties(declaration, spec.constraints)
        return (*declarations.apply_types(declaration), *properties)
    if kind == "graph":
        return tuple(declarations.parse_graph(code, variables, 0, spec.constraints))
    if kind == "set":
        set_line = sets.parse_set_line(code, variables)
        return tuple(sets.resolve_set_line(set_line, variables, 0, spec.constraints))
    return tuple(comparisons.parse_comparisons(code, variables, 0))


def _clean_line(line: SourceLine) -> SourceLine:
    if not line.code or ASSERTION.match(line.code) or is_exclusion(line.code):
        return line
    with locate_errors(line.number):
        return line._replace(code=remove_markup(line.code))


def _classify_line(code: str) -> _LineKind:
    if ASSERTION.match(code):
        return "assertion"
    if is_exclusion(code):
        return "exclusion"
    if declarations.GRAPH.fullmatch(code):
        return "graph"
    parser = LineParser(code)
    if VERTICAL_ELLIPSIS.fullmatch(code) or parser.accept_text("repeat"):
        return "format"
    if declarations.DECLARATION.fullmatch(code):
        return "declaration"
    split_index_range(parser)
    if parser.has_symbol(*OPERATORS):
        return "comparison"
    return "set" if parser.has_symbol("in") else "format"


class _ConstraintParser:
    def __init__(self, builder: LayoutBuilder) -> None:
        self._builder = builder
        self._variables = builder.variables
        self._constraints: list[Constraint] = []

    def parse_constraints(
        self, lines_by_kind: dict[_LineKind, list[SourceLine]]
    ) -> tuple[Constraint, ...]:
        """Returns the constraints in the order of their lines."""
        variables = self._variables
        declared = list(map(self._parse_declaration, lines_by_kind["declaration"]))
        set_lines = {line.number: self._parse_set_line(line) for line in lines_by_kind["set"]}
        self._builder.resolve_counts()
        declared_names = {variable.name for each in declared for variable, _ in each.targets}
        for number, _, code, _ in lines_by_kind["comparison"]:
            with locate_errors(number):
                mistakes.check_comparison(code, variables, declared_names)
            self._add_constraints(number, comparisons.parse_comparisons(code, variables, number))
        bounds = tuple(self._constraints)
        for number, set_line in set_lines.items():
            self._add_constraints(
                number, sets.resolve_set_line(set_line, variables, number, bounds)
            )
        for declaration in declared:
            self._add_constraints(
                declaration.line, declarations.list_properties(declaration, bounds)
            )
        for number, _, code, _ in lines_by_kind["graph"]:
            self._add_constraints(number, declarations.parse_graph(code, variables, number, bounds))
        return tuple(sorted(self._constraints, key=lambda constraint: constraint.line))

    def _parse_declaration(self, line: SourceLine) -> declarations.Declaration:
        with locate_errors(line.number):
            declaration = declarations.parse_declaration(line.code, self._variables, line.number)
        self._add_constraints(line.number, declarations.apply_types(declaration))
        return declaration

    def _parse_set_line(self, line: SourceLine) -> sets.SetLine:
        with locate_errors(line.number):
            set_line = sets.parse_set_line(line.code, self._variables)
            sets.apply_member_kinds(set_line, self._variables)
        return set_line

    def _add_constraints(self, line_number: int, constraints: Iterable[Constraint]) -> None:
        with locate_errors(line_number):
            for constraint in constraints:
                self._constraints.append(constraint)
                if len(self._constraints) > MAX_CONSTRAINT_COUNT:
                    raise InputError(Message("spec.error.too_complex"))


def _check_spaced_strings(spec: InputSpec) -> None:
    """Raises InputError if a string that may hold spaces is not the last item of its line."""
    for node in walk_layout(spec.layout):
        items = node.items[:-1] if isinstance(node, Line) else ()
        for item in node.body if isinstance(node, Loop) and node.is_inline else items:
            if isinstance(item, Variable) and item.has_spaces:
                raise InputError(Message("spec.error.spaces", name=item.name), item.line)
