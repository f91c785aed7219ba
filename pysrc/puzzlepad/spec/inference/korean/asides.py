"""Reads formulas, and the text in parentheses."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.formulas import extract_formulas, has_comparison
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.legends import read_legend
from puzzlepad.spec.inference.korean.lexer import parse_clauses
from puzzlepad.spec.inference.korean.predicates import read_predicate
from puzzlepad.spec.inference.korean.remarks import has_restrictive_word, is_permission
from puzzlepad.spec.inference.korean.subjects import Subject, list_nouns
from puzzlepad.spec.inference.korean.tokens import Token
from puzzlepad.spec.inference.readings import Fact


def read_formulas(text: str, context: Context, findings: Findings) -> str:
    """Adds the facts of the formulas in `text`, and returns the rest of it."""
    # A query's operands are often called i and j, which would be taken for indices.
    indices = [name for name in "ij" if context.has_name(name)]
    for name in indices:
        text = re.sub(rf"(?<![A-Za-z0-9_]){name}(?![A-Za-z0-9_])", f"{name}0000", text)
    extraction = extract_formulas(text)
    findings.add_facts([Fact(re.sub("(?<=[ij])0000", "", x.code)) for x in extraction.facts])
    findings.is_understood &= extraction.is_understood
    return re.sub("(?<=[ij])0000", "", extraction.remainder)


def read_asides(tokens: Sequence[Token], context: Context, findings: Findings) -> None:
    for index, token in enumerate(tokens):
        for text in token.asides:
            for aside in re.split(r", (?=\w+[은는] )", text):
                _read_aside(aside, tokens[: index + 1], context, findings)


def _read_aside(
    text: str, preceding: Sequence[Token], context: Context, findings: Findings
) -> None:
    if re.fullmatch("[0-9]", text) and preceding[-1].kind == "noun":  # "벽(1)".
        findings.symbols.append(text)
    if match := re.fullmatch("<(=?) ?([^<>]+)", text):  # "K(<= N)".
        text = f"{match[2]} {'이하' if match[1] else '미만'}"
    text = re.sub(r"(?<== )([0-9]+) (?:또는|or) (?=[0-9]+(?:,|$))", r"\1, ", text)
    if has_comparison(text) and re.search("또는|혹은|경우|[이라]면|일 때", text):
        findings.is_understood = False
        return
    remainder = read_formulas(text, context, findings).strip(" ,;.")
    if not remainder.isascii():
        _read_prose_aside(remainder, preceding, context, findings)
    elif has_comparison(text) and re.search("[A-Za-z]", remainder):
        findings.is_understood = False


def _read_prose_aside(
    text: str, preceding: Sequence[Token], context: Context, findings: Findings
) -> None:
    subjects = context.subjects
    if preceding[-1].kind == "name":
        context.subjects = [Subject((preceding[-1].text,))]
    elif preceding[-1].kind == "noun":
        context.subjects = [Subject(nouns=list_nouns(preceding[-2:]))]
    for clause in parse_clauses(text):
        if not (
            read_predicate(clause, context, findings) or read_legend(clause, context, findings)
        ):
            is_plain = not clause.has_kind("restriction") and not has_restrictive_word(text)
            findings.is_understood &= is_plain or is_permission(clause)
    context.subjects = subjects
