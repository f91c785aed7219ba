"""Compares two outputs by tokens and indentation, and suggests options that would equate them."""

import math
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from puzzlepad.core.judgements import Judgement, make_judgement
from puzzlepad.core.messages import Message
from puzzlepad.stress.judging.difference import TOKEN, describe_difference
from puzzlepad.stress.package.model import ComparisonOptions

if TYPE_CHECKING:
    from puzzlepad.spec.model import InputSpec

MAX_SUGGESTED_TOLERANCE = 1e-2

# Excludes trailing whitespace.
_LINE = re.compile(r"^[^\n]*[^ \t\r\n\f\v]", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+[^ \t\r\n\f\v]", re.MULTILINE)
_ALPHANUMERIC = re.compile(r"[^\W_]")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class Suggestion(Message):
    """A verdict detail whose arguments are the ComparisonOptions that would accept the output."""

    __slots__ = ()


def compare_outputs(
    output: str,
    expected: str,
    options: ComparisonOptions,
    text: str = "",
    spec: "InputSpec | None" = None,
) -> Judgement:
    """The input `text` and its `spec` serve only to name the test case of a difference."""
    difference = next(_find_differences(output, expected, options), None)
    if difference is None:
        if differing_lines := _find_layout_difference(output, expected):
            return make_judgement(False, _describe_layout(output, *differing_lines))
        return make_judgement(True, Message("stress.outputs_match"))
    reason = describe_difference(output, expected, difference[0], text, spec)
    return make_judgement(False, reason, tuple(_suggest_options(output, expected, options)))


def find_first_difference(
    output: str, expected: str, options: ComparisonOptions
) -> list[tuple[int, int]] | None:
    """Returns the span of the first difference in each text. A missing token has an empty span."""
    difference = next(_find_differences(output, expected, options), None)
    if difference is None:
        lines = _find_layout_difference(output, expected)
        return [line.span() for line in lines] if lines else None
    tokens = (
        next(islice(TOKEN.finditer(text), difference[0], None), None) for text in (output, expected)
    )
    ends = (len(text.rstrip()) for text in (output, expected))
    return [token.span() if token else (end, end) for token, end in zip(tokens, ends, strict=True)]


def _find_layout_difference(output: str, expected: str) -> tuple[re.Match[str], ...] | None:
    """Returns the first two lines whose significant spacing differs, given equal tokens.

    Spacing is significant if `expected` indents a line, or is ASCII art with no letter or digit.
    """
    if output == expected:
        return None
    is_indented = _INDENT.search(expected)
    if not (is_indented or ("\n" in expected.strip() and not _ALPHANUMERIC.search(expected))):
        return None
    for pair in zip(_LINE.finditer(output), _LINE.finditer(expected), strict=False):
        actual_line, expected_line = (line[0] for line in pair)
        if len(actual_line.split()) != len(expected_line.split()):
            return pair if is_indented else None
        is_ascii_art = not _ALPHANUMERIC.search(expected_line)
        if _get_indent(actual_line) != _get_indent(expected_line) or (
            is_ascii_art and actual_line != expected_line
        ):
            return pair
    return None


def _describe_layout(
    output: str, actual_line: re.Match[str], expected_line: re.Match[str]
) -> Message:
    line = output.count("\n", 0, actual_line.start()) + 1
    found, expected = len(_get_indent(actual_line[0])), len(_get_indent(expected_line[0]))
    if found != expected:
        return Message("stress.indent_differs", line=line, found=found, expected=expected)
    return Message("stress.spacing_differs", line=line)


def _get_indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _find_differences(
    output: str, expected: str, options: ComparisonOptions
) -> Iterator[tuple[int, str | None, str | None]]:
    if output == expected:
        return
    pairs = zip_longest(TOKEN.findall(output), TOKEN.findall(expected))
    for index, (actual_token, expected_token) in enumerate(pairs):
        if actual_token != expected_token and not (
            actual_token
            and expected_token
            and _are_tokens_equal(actual_token, expected_token, options)
        ):
            yield index, actual_token, expected_token


def _are_tokens_equal(actual_token: str, expected_token: str, options: ComparisonOptions) -> bool:
    if options.ignore_case and actual_token.lower() == expected_token.lower():
        return True
    return (
        options.tolerance > 0 and _measure_error(actual_token, expected_token) <= options.tolerance
    )


def _measure_error(actual_token: str, expected_token: str) -> float:
    """Returns the lesser of absolute and relative error, or infinity unless one token is a real."""
    # %.0f and cout print a small negative real as "-0".
    if {actual_token, expected_token} == {"0", "-0"}:
        return 0.0
    are_numbers = _NUMBER.fullmatch(actual_token) and _NUMBER.fullmatch(expected_token)
    if not (are_numbers and set(actual_token + expected_token) & set(".eE")):
        return math.inf
    error = abs(float(actual_token) - float(expected_token)) / max(1.0, abs(float(expected_token)))
    # Binary rounding can push an error that equals the tolerance slightly above it.
    return math.inf if math.isnan(error) else error * (1 - 1e-6)


def _suggest_options(
    output: str, expected: str, options: ComparisonOptions
) -> Iterator[Suggestion]:
    has_case_difference, max_error = False, -1.0
    for _, actual_token, expected_token in _find_differences(output, expected, options):
        if actual_token and expected_token and actual_token.lower() == expected_token.lower():
            has_case_difference = True
        elif (
            max_error := max(max_error, _measure_error(actual_token or "", expected_token or ""))
        ) > MAX_SUGGESTED_TOLERANCE:
            return
    if has_case_difference:
        yield Suggestion("stress.suggest.case", ignore_case=True)
    if max_error >= 0:
        tolerances = (float(f"1e-{digits}") for digits in (9, 6, 5, 4, 3, 2))
        yield Suggestion(
            "stress.suggest.tolerance", tolerance=next(e for e in tolerances if e >= max_error)
        )
