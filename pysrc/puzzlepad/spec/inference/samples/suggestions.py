"""Suggests the constraint that a spec lacks, given an input that the user calls invalid."""

from collections.abc import Iterator, Sequence
from itertools import islice

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples import grids, relations, sequences, strings
from puzzlepad.spec.inference.samples.evidence import Evidence, Guess, Proposal
from puzzlepad.spec.inference.samples.graph_guesses import list_graph_proposals
from puzzlepad.spec.inference.samples.ranges import format_number
from puzzlepad.spec.inference.samples.stated import StatedConstraints
from puzzlepad.spec.model import InputSpec, Values
from puzzlepad.spec.validation import list_violations

MAX_SUGGESTIONS = 3
MAX_PROPOSALS = 300
MAX_LOG_ODDS = 0.0  # Likelier proposals keep the order in which they are listed.


def suggest_constraints(
    spec: InputSpec, sample_values: Sequence[Values], values: Values
) -> list[Guess]:
    """Returns up to three spec lines that all samples satisfy and that `values` breaks.

    The likeliest is first. Of a strict and a lenient form, the lenient one is preferred.
    """
    if not sample_values:
        return []
    evidence = Evidence(spec, sample_values)

    def is_suggestion(code: str) -> bool:
        is_broken = any(list_violations(evidence.parse_code(code), values))
        return is_broken and evidence.is_satisfied(code)

    proposals = sorted(
        _list_proposals(evidence), key=lambda proposal: -min(proposal.log_odds, MAX_LOG_ODDS)
    )
    suggestions = (
        Guess(code, proposal.reason, proposal.log_odds)
        for proposal in islice(proposals, MAX_PROPOSALS)
        for code in islice(filter(is_suggestion, reversed(proposal.codes)), 1)
    )
    return list(islice(suggestions, MAX_SUGGESTIONS))


def _list_proposals(evidence: Evidence) -> Iterator[Proposal]:
    """Yields the promises about structure first."""
    unconstrained = StatedConstraints(evidence.spec.variables, ())
    yield from list_graph_proposals(evidence)
    yield from strings.list_character_proposals(evidence)
    yield from (proposal for _, proposal in strings.list_length_proposals(evidence))
    for variable in evidence.variables:
        yield from sequences.list_sequence_proposals(variable, evidence)
        yield from grids.list_grid_proposals(variable, evidence)
        yield from relations.list_index_proposals(variable, evidence)
        yield from relations.list_bound_proposals(variable, evidence)
    yield from (proposal for _, proposal in sequences.list_row_proposals(evidence))
    yield from (proposal for _, proposal in relations.list_order_proposals(evidence))
    for variable in evidence.variables:
        yield from relations.list_value_proposals(variable, evidence)
    yield from _list_range_proposals(evidence)
    yield from strings.list_form_proposals(evidence, unconstrained)


def _list_range_proposals(evidence: Evidence) -> Iterator[Proposal]:
    for variable in evidence.variables:
        if magnitudes := evidence.list_magnitudes(variable):
            subject, low = evidence.format_magnitude(variable), min(magnitudes)
            lows = [format_number(low), *(str(each) for each in (3, 2, 1, 0) if each < low)]
            yield Proposal([f"{each} <= {subject}" for each in lows], Message("guess.range"), 0.3)
            code = f"{subject} <= {format_number(max(magnitudes))}"
            yield Proposal([code], Message("guess.range"), 0.02)
