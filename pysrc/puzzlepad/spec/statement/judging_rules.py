"""Finds how a statement judges a solution: its limits, and which outputs it accepts."""

import re
from collections.abc import Iterable, Sequence

_AMOUNT = r"(?<![\d.])(\d{1,7}(?:\.\d{1,3})?) ?"
# "A time limit of 10 seconds" belongs to the story, unless it is "for this problem".
_LABEL = r"(?:(?<!\ba )(?<!\bthe )(?<!\bhis )(?<!\bher )(?<!\byour ){0}|{0} for this)"
_TIME_LABEL, _MEMORY_LABEL = _LABEL.format("time limit"), _LABEL.format("memory limit")
_TIME_LIMIT = re.compile(
    rf"(?:{_TIME_LABEL}|시간 ?제한)\D{{0,120}}{_AMOUNT}(ms|millisec|s(?:ec|\b)|초)", re.IGNORECASE
)
_MEMORY_LIMIT = re.compile(
    rf"(?:{_MEMORY_LABEL}|메모리 ?제한).{{0,160}}?{_AMOUNT}([kmg])(?:i?b|[a-z]{{3}}byte)",
    re.IGNORECASE | re.DOTALL,
)
_ERROR_WORD = re.compile(
    r"\b(?:absolute|relative)\b.{0,30}\b(?:error|difference|tolerance)|오차", re.I
)
_SMALL_NUMBER = re.compile(
    r"(?:10\^?\(?|\b1[eE]) ?- ?(\d{1,2})\b|(?<![\d.])(0\.0{1,15}[1-9])", re.ASCII
)
_ANY_CASE = re.compile(r"\bin any (?:letter )?case\b|\bcase[- ]insensitive", re.IGNORECASE)
_ANY_ANSWER = re.compile(
    r"\b(?:print|output)(?:ing)? any(?: one)?\b(?! (?:letter|extra|leading|trailing|spaces?)\b)"
    r"|\bany\b.{0,60}\b(?:will be|is) (?:accepted|considered correct)|\bin any order\b"
    r"|아무 ?(?:거|것이|순서|\S{1,10} ?이?나 ).{0,20}출력",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"(?:\bnot|n't|\bwithout) (?:print|output)", re.IGNORECASE)
_ONE_LINE = re.compile(
    r"(?i)(?:output|print|display) (?:a single|one) (?:\w+ )?(?:line|integer|number|word)\b(?! if)"
)
_SEVERAL_LINES = re.compile(
    r"(?i)\b(?:each|every|per|all|lines|followed|following|next|second|then|also|after)\b"
)


def find_time_limit(text: str) -> float | None:
    match = _TIME_LIMIT.search(text)
    return float(match[1]) / (1000 if match[2][0] in "mM" else 1) or None if match else None


def find_memory_limit(text: str) -> float | None:
    match = _MEMORY_LIMIT.search(text)
    return (
        float(match[1]) * 1024.0 ** ("kmg".index(match[2].lower()) - 1) or None if match else None
    )


def find_tolerance(sentences: Iterable[str]) -> float | None:
    for sentence in filter(_ERROR_WORD.search, sentences):
        if match := _SMALL_NUMBER.search(sentence):
            return float(match[2] or f"1e-{match[1]}")
    return None


def allows_any_case(sentences: Iterable[str]) -> bool:
    return any(map(_ANY_CASE.search, sentences))


def allows_several_answers(sentences: Iterable[str]) -> bool:
    return any(
        _ANY_ANSWER.search(sentence)
        and not any(rule.search(sentence) for rule in (_NEGATION, _ANY_CASE, _ERROR_WORD))
        for sentence in sentences
    )


def has_one_line_output(sentences: Sequence[str]) -> bool:
    """Whether the output section's `sentences` ask for exactly one line."""
    is_stated = any(map(_ONE_LINE.match, sentences[:1]))
    return is_stated and not any(map(_SEVERAL_LINES.search, sentences))
