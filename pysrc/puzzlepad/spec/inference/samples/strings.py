"""Guesses the form of each string (words, a pattern or an alphabet) and of each real."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import log2
from string import punctuation

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.samples.candidates import quote_string
from puzzlepad.spec.inference.samples.evidence import Evidence, Proposal
from puzzlepad.spec.inference.samples.stated import Limit, StatedConstraints
from puzzlepad.spec.inference.samples.string_patterns import (
    classify_character,
    complete_alphabet,
    find_pattern,
)
from puzzlepad.spec.model import Alphabet, Decimals, Membership, Pattern, Variable
from puzzlepad.spec.patterns import format_alphabet

MAX_WORDS = 8
MAX_MARKERS = 8
MAX_COUNTED_TEXTS = 100
MIN_PIECE_KINDS = 4
MIN_SINGLE_TEXT_PIECE_KINDS = 10
MAX_RARE_COUNT = 3  # Occurrences of a marker, such as a start cell, in one grid.
DEFAULT_DECIMALS = 2


def list_form_proposals(evidence: Evidence, stated: StatedConstraints) -> Iterator[Proposal]:
    """Yields, for each variable whose form is open, its forms from the narrowest on."""
    for variable in evidence.variables:
        if stated.has_constraint(variable, Alphabet, Pattern, Membership, Decimals):
            continue
        column, name = evidence.get_column(variable), variable.name
        if variable.kind == "real":
            counts = {-value.as_tuple().exponent for value in column} or {DEFAULT_DECIMALS}
            prefix = "up to " * (len(counts) > 1 or not max(counts))
            code = f"{name}: {prefix}{max(counts)} decimals"
            yield Proposal([code], Message("guess.form" if column else "guess.default"))
        elif variable.kind == "string" and not column:
            yield Proposal([f"{name}: [a-z{' ' * variable.has_spaces}]"], Message("guess.default"))
        elif variable.kind == "string":
            codes = list(_list_string_forms(variable, evidence))
            has_dependent_length = stated.find_limit(variable, 1) == Limit(None)
            yield Proposal(codes[-1:] if has_dependent_length else codes, Message("guess.form"))


def list_length_proposals(evidence: Evidence) -> Iterator[tuple[Variable, Proposal]]:
    """Yields the equations between a string's length and an earlier number or length."""
    strings = [variable for variable in evidence.variables if variable.kind == "string"]
    for index, variable in enumerate(strings):
        if not evidence.get_column(variable):
            continue
        name, max_length = (
            evidence.format_variable(variable),
            max(evidence.list_magnitudes(variable)),
        )
        scalars = evidence.list_outer_scalars(variable)[::-1]
        scalars.sort(key=lambda scalar: scalar in evidence.count_variables)
        lengths = [
            f"|{evidence.format_variable(other)}|"
            for other in strings[:index]
            if other.loops == variable.loops and max_length > 2
        ]
        sizes = [scalar.name for scalar in scalars] + lengths
        sizes += [] if variable.rank else _list_multiples(scalars, max_length, evidence)
        if variable.rank == 1 and len(set(evidence.list_magnitudes(variable))) > 1:
            sizes.append(f"|{variable.name}_1|")
        codes = [f"|{name}| = {size}" for size in sizes]
        yield variable, Proposal(codes, Message("guess.relation"), 0.05, max_length - 1)


def list_character_proposals(evidence: Evidence) -> Iterator[Proposal]:
    """Yields the counts of rare characters in each grid or string, and balanced brackets."""
    for variable in evidence.variables:
        if variable.kind != "string":
            continue
        groups = evidence.list_groups(variable)
        texts = list(map("".join, groups)) if variable.rank else evidence.get_column(variable)
        totals = Counter("".join(texts))
        if bracket_count := sum(totals[each] for each in "([{"):
            code = f"{variable.name}: balanced"
            yield Proposal([code], Message("guess.property"), 0.1, bracket_count)
        is_column = variable.rank == 1 and set(evidence.list_magnitudes(variable)) == {1}
        if is_column or (variable.rank and not all(map(have_equal_lengths, groups))):
            continue
        if proposal := _propose_equal_counts(variable, texts):
            yield proposal
            continue
        for character in islice(filter(lambda x: _is_marker(x, totals), totals), MAX_MARKERS):
            counts = {text.count(character) for text in texts}
            subject = f"count({variable.name}, {quote_string(character)})"
            is_rare = totals.total() >= 4 * totals[character]
            if len(counts) == 1 and min(counts) <= MAX_RARE_COUNT and is_rare:
                prior = (0.1 if variable.rank else 0.03) / min(counts) ** 3
                code = f"{subject} = {min(counts)}"
                bits = 1.5 * len(texts) + 2 * (len(texts) - 1) * log2(min(counts))
                yield Proposal([code], Message("guess.count"), prior, bits)
            elif min(counts):
                codes = [f"{subject} = {x.name}" for x in evidence.list_outer_scalars(variable)]
                yield Proposal(codes, Message("guess.relation"), 0.02, 2 * len(counts) - 1)
                yield Proposal([f"{subject} >= 1"], Message("guess.property"), 0.02)


def have_equal_lengths(words: Sequence[str]) -> bool:
    return len(set(map(len, words))) <= 1


def _list_multiples(scalars: Sequence[Variable], length: int, evidence: Evidence) -> list[str]:
    """Returns `2*N`, or for an N that varies, the multiple of its maximum that is `length`."""
    columns = {each.name: set(evidence.get_column(each)) - {0} for each in scalars}
    return [
        f"{length // max(values) if len(values) > 1 else 2}*{name}"
        for name, values in columns.items()
    ]


def _propose_equal_counts(variable: Variable, texts: list[str]) -> Proposal | None:
    """Proposes that each of several characters occurs equally often, as a puzzle's pieces do."""
    counters = list(map(Counter, texts[:MAX_COUNTED_TEXTS]))
    counts = {count for counter in counters for count in counter.values()}
    if variable.rank and len(counters) < 2:
        return None
    min_kind_count = MIN_PIECE_KINDS if len(counters) > 1 else MIN_SINGLE_TEXT_PIECE_KINDS
    if len(counts) != 1 or min(counts) < 2 or len(counters[0]) < min_kind_count:
        return None
    subjects = (f"count({variable.name}, {quote_string(each)})" for each in sorted(counters[0]))
    code = "; ".join(f"{subject} = {min(counts)}" for subject in subjects)
    return Proposal([code], Message("guess.count"), 0.01, len(counters[0]) * len(counters))


def _is_marker(character: str, totals: Counter[str]) -> bool:
    """Whether `character` has a meaning of its own, unlike one letter of a word."""
    peers = classify_character(character) or punctuation
    return sum(each in totals for each in peers) <= 4 and len(totals) > 1 and character != " "


def _list_string_forms(variable: Variable, evidence: Evidence) -> Iterator[str]:
    column = evidence.get_column(variable)
    words = sorted(set(column))
    is_grid = have_equal_lengths(words) and not all(map(str.isalpha, words))
    max_count = max(min(MAX_WORDS, 0.8 * len(column)), min(2 * MAX_WORDS, len(column) / 4))
    if len(words) <= max_count and not is_grid:
        members = ", ".join(map(quote_string, words))
        yield f"{evidence.format_variable(variable)} in {{{members}}}"
    if pattern := find_pattern(words):
        yield f"{variable.name}: /{pattern}/"
    yield f"{variable.name}: {format_alphabet(complete_alphabet(''.join(words)))}"
