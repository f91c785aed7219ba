"""Completes a spec with guessed lines, which every sample satisfies."""

import re
from collections.abc import Iterable, Sequence
from math import inf

from puzzlepad.spec.inference.samples import grids, relations, sequences, strings
from puzzlepad.spec.inference.samples.evidence import Evidence, Guess, Proposal, StatedRoles
from puzzlepad.spec.inference.samples.graph_guesses import list_graph_shapes, propose_graph
from puzzlepad.spec.inference.samples.ranges import format_range, guess_ranges
from puzzlepad.spec.inference.samples.stated import SIDES, StatedConstraints
from puzzlepad.spec.model import Graph, InputSpec, Membership, Values, Variable

__all__ = ["Guess", "guess_constraints"]

# An invalid input misleads more than a missed one, so a promise is guessed at odds of 1 to 10.
MIN_LOG_ODDS = -3.4
EDGE_ORDER_WEIGHT = 1 / 16  # Samples put the smaller end of an edge first by habit.

_FILTER = re.compile(r": (odd|even|prime|balanced)$| % ")  # Lines that exclude most of a range.


def guess_constraints(
    spec: InputSpec,
    sample_values: Sequence[Values],
    roles: StatedRoles | None = None,
    *,
    bounds_only: bool = False,
) -> list[Guess]:
    """Returns lines for what `spec` leaves open. `sample_values` may be empty.

    With `bounds_only`, returns only the lines that generation needs, and no optional promise.
    """
    guesser = _Guesser(Evidence(spec, sample_values, roles))
    guesser.add_forms(is_required_only=bounds_only)
    if sample_values and not bounds_only:
        guesser.add_graphs()
        guesser.add_properties()
        guesser.add_relations()
        guesser.add_orders()
    return guesser.list_guesses()


class _Guesser:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.guesses: list[Guess] = []
        self._orders: dict[tuple[Variable, ...], Guess] = {}
        self.stated = StatedConstraints(evidence.spec.variables, evidence.spec.constraints)

    def list_guesses(self) -> list[Guess]:
        """Returns the ranges, and then the other guesses that the ranges do not imply."""
        filters = [each for each in self.guesses if _FILTER.search(each.code)]
        ranges = guess_ranges(self.evidence, self.stated, len(self._orders) + len(filters))
        range_guesses = (format_range(each, self.evidence) for each in ranges.values())
        orders = [
            guess
            for (first, second), guess in self._orders.items()
            if not ranges[first].is_disjoint(ranges[second])
        ]
        return [*filter(None, range_guesses), *self.guesses, *orders]

    def add_forms(self, *, is_required_only: bool) -> None:
        for variable, proposal in strings.list_length_proposals(self.evidence):
            lower, upper = (self.stated.find_limit(variable, side) for side in SIDES)
            if not upper and proposal.log_odds >= MIN_LOG_ODDS:
                self._add_guess(self._find_guess(proposal, inf))
            elif upper and not is_required_only and lower != upper:
                self._accept_proposals([proposal])
        for variable in self.evidence.variables:
            if variable.kind == "string":  # A grid's width is a size, as its row count is.
                self.evidence.count_variables |= self.stated.find_length_variables(variable)
        for proposal in strings.list_form_proposals(self.evidence, self.stated):
            self._add_guess(self._find_guess(proposal, inf))

    def add_graphs(self) -> None:
        for shape in list_graph_shapes(self.evidence):
            if len(shape.columns) == 1 or self.evidence.is_satisfied(shape.format_code("no loops")):
                self._accept_proposals([propose_graph(shape, self.evidence)])
                self.evidence.count_variables.add(shape.size)

    def add_properties(self) -> None:
        for variable in self.evidence.variables:
            self._accept_proposals(
                proposal
                for proposal in relations.list_value_proposals(variable, self.evidence)
                if not self.stated.has_constraint(variable, Graph, Membership)
            )
            if not self.stated.has_constraint(variable, Graph):
                self._accept_proposals(sequences.list_sequence_proposals(variable, self.evidence))
            self._accept_proposals(grids.list_grid_proposals(variable, self.evidence))
        for columns, proposal in sequences.list_row_proposals(self.evidence):
            are_choices = all(self.stated.has_constraint(each, Membership) for each in columns)
            if not are_choices and not any(map(self.stated.is_distinct, columns)):
                self._accept_proposals([proposal])

    def add_relations(self) -> None:
        """`stated` does not get these lines, so that the samples' range is a bound too."""
        proposals = list(strings.list_character_proposals(self.evidence))
        proposals += relations.list_size_proposals(self.evidence)
        proposals += relations.list_divisor_proposals(self.evidence)
        for variable in self.evidence.variables:
            proposals += relations.list_index_proposals(variable, self.evidence)
            if not self.stated.find_limit(variable, 1):
                proposals += relations.list_bound_proposals(variable, self.evidence)
        self.guesses += filter(None, map(self._find_likely_guess, proposals))

    def add_orders(self) -> None:
        for pair, proposal in relations.list_order_proposals(self.evidence):
            end_count = sum(self.stated.has_constraint(each, Graph) for each in pair)
            if end_count == 1 or pair in self._orders or self.stated.are_compared(*pair):
                continue
            weighted = proposal._replace(
                prior=proposal.prior * (EDGE_ORDER_WEIGHT if end_count else 1)
            )
            if guess := self._find_likely_guess(weighted):
                self._orders[pair] = guess

    def _accept_proposals(self, proposals: Iterable[Proposal]) -> None:
        for proposal in proposals:
            self._add_guess(self._find_likely_guess(proposal))

    def _find_likely_guess(self, proposal: Proposal) -> Guess | None:
        is_likely = proposal.log_odds >= MIN_LOG_ODDS
        return self._find_guess(proposal, proposal.log_odds) if is_likely else None

    def _find_guess(self, proposal: Proposal, log_odds: float) -> Guess | None:
        """Returns the first line that the samples satisfy, unless it says nothing new."""
        code = next(filter(self.evidence.is_satisfied, proposal.codes), None)
        if not code or self.stated.implies_properties(self.evidence.parse_code(code)):
            return None
        return Guess(code, proposal.reason, log_odds)

    def _add_guess(self, guess: Guess | None) -> None:
        if guess:
            self.guesses.append(guess)
            self.stated.add_constraints(self.evidence.parse_code(guess.code))
