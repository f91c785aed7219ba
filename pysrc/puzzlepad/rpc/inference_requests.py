"""Reads a statement and infers a spec. The page downloads this module's imports on first use."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from puzzlepad.rpc.serialization import Json
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.statement.html_text import convert_html
from puzzlepad.spec.statement.model import Statement
from puzzlepad.spec.statement.parser import parse_statement

_CODE_FENCE = "```"
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
# The page reads a statement, and then infers a spec from the same text.
_parse_cached_statement = lru_cache(maxsize=1)(parse_statement)


def preload_inference(statement_lang: Literal["en", "ko"]) -> None:
    """Imports what a statement in `statement_lang` needs, so that a paste does not wait for it."""
    infer_spec(["1\n"], Statement(statement_lang, ()))


def read_statement(text: str, converts_html: bool) -> Json:
    converted_text = _convert_to_markdown(text) if converts_html else None
    statement = _parse_cached_statement(converted_text or text)
    return {
        "convertedText": converted_text,
        "title": statement.title,
        "samples": [{"input": each.text, "expected": each.answer} for each in statement.samples],
        "timeLimit": statement.time_limit,
        "memoryLimit": statement.memory_limit,
        "tolerance": statement.tolerance,
        "ignoreCase": statement.ignore_case,
        "hasSeveralAnswers": statement.has_several_answers,
    }


def infer_problem_spec(
    statement_text: str, samples: Sequence[str], sources: Sequence[str], comment_lang: str
) -> str:
    """`statement_text` is empty if the problem has no statement."""
    statement = _parse_cached_statement(statement_text) if statement_text else None
    return infer_spec(samples, statement, sources, comment_lang)


def _convert_to_markdown(text: str) -> str | None:
    """Returns None if `text` has no HTML. Consecutive blank lines are merged, except in code."""
    converted_text = convert_html(text)
    if converted_text == text:
        return None
    parts = converted_text.split(_CODE_FENCE)
    parts[::2] = [_BLANK_LINES.sub("\n\n", prose) for prose in parts[::2]]
    return _CODE_FENCE.join(parts).strip() + "\n"
