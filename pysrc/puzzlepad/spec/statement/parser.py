"""Parses a statement in plain text, Markdown, HTML or LaTeX, or as a browser copies it."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.statement import browser_copy, judging_rules
from puzzlepad.spec.statement.html_text import convert_html
from puzzlepad.spec.statement.model import Section, Sentence, Statement
from puzzlepad.spec.statement.notation import normalize_notation, normalize_unicode
from puzzlepad.spec.statement.samples import list_samples
from puzzlepad.spec.statement.sections import Part, split_parts
from puzzlepad.spec.statement.sentences import list_paragraphs, split_sentences

MAX_MARKUP_CHARS = 2_000_000
MAX_TAG_AND_LINE_COUNT = 60_000
MAX_PROSE_CHARS = 50_000  # Without the markup and the samples.
MAX_PARAGRAPH_CHARS = 5_000
MAX_TITLE_CHARS = 80


def parse_statement(text: str) -> Statement:
    """Raises InputError if `text` is over a limit."""
    if len(text) > MAX_MARKUP_CHARS:
        raise InputError(Message("spec.statement.too_long", limit=MAX_MARKUP_CHARS))
    if text.count("<") + text.count("\n") > MAX_TAG_AND_LINE_COUNT:
        raise InputError(Message("spec.statement.too_many_lines", limit=MAX_TAG_AND_LINE_COUNT))
    text = convert_html(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    parts = split_parts(browser_copy.join_formula_lines(text).replace("\xa0", " "))
    sentences = _restore_scripts(list(_list_sentences(parts)))
    described = [each for each in sentences if each.section == "input"] or sentences
    prose = "".join(sentence.text for sentence in described)
    is_korean = 4 * len(re.findall("[가-힣]", prose)) > len(re.findall("[a-z]", prose))
    header = "\n".join(
        line.text for part in parts if "sample" not in part.kind for line in part.lines
    )
    output_rules = [each.text for each in sentences if each.section == "output"]
    samples = list_samples(
        parts, has_one_line_output=judging_rules.has_one_line_output(output_rules)
    )
    return Statement(
        "ko" if is_korean else "en",
        tuple(sentences),
        tuple(dict.fromkeys(samples)),
        _find_title(parts[0]),
        judging_rules.find_time_limit(header),
        judging_rules.find_memory_limit(header),
        judging_rules.find_tolerance(output_rules),
        judging_rules.allows_any_case(output_rules),
        judging_rules.allows_several_answers(output_rules),
    )


def _list_sentences(parts: list[Part]) -> Iterator[Sentence]:
    sections = [part for part in parts if part.kind in get_args(Section)]
    if sum(len(line.text.strip()) for part in sections for line in part.lines) > MAX_PROSE_CHARS:
        raise InputError(Message("spec.statement.too_much_text", limit=MAX_PROSE_CHARS))
    paragraphs = ((part.kind, lines) for part in sections for lines in list_paragraphs(part.lines))
    for index, (kind, lines) in enumerate(paragraphs):
        for line in lines:
            if len(line.text) > MAX_PARAGRAPH_CHARS:
                raise InputError(
                    Message("spec.statement.long_paragraph", limit=MAX_PARAGRAPH_CHARS)
                )
            is_code = bool(line.block)
            text = normalize_notation(normalize_unicode(line.text), is_preformatted=is_code)
            for sentence in [text] if is_code else split_sentences(text):
                yield Sentence(sentence, cast(Section, kind), index, is_code)


def _restore_scripts(sentences: list[Sentence]) -> list[Sentence]:
    """Restores powers and subscripts, if no sentence has one."""
    text = "\n".join(sentence.text for sentence in sentences)
    has_powers = re.search(r"\d\^", text)
    letters = set() if re.search(r"[A-Za-z]_", text) else browser_copy.find_flattened_arrays(text)
    restored = []
    for sentence in sentences:
        text = browser_copy.restore_subscripts(sentence.text, letters)
        text, guesses = (text, ()) if has_powers else browser_copy.restore_powers(text)
        restored.append(sentence._replace(text=text, guessed_powers=guesses))
    return restored


def _find_title(first_part: Part) -> str | None:
    lines = [line.text.strip() for line in first_part.lines if line.text.strip() and not line.block]
    title = next((line for line in lines if line.startswith("# ")), lines[0] if lines else "")
    title = " ".join(title.lstrip("# ").split())
    is_prose = title.endswith((".", ":")) or len(title) > MAX_TITLE_CHARS
    return None if is_prose or judging_rules.find_time_limit(title) else title or None
