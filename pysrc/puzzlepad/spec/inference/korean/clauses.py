"""Reads one sentence of the input or constraints section, clause by clause."""

import re
from itertools import pairwise

from puzzlepad.spec.inference.korean.asides import read_asides, read_formulas
from puzzlepad.spec.inference.korean.blocks import find_block
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.definitions import read_definitions
from puzzlepad.spec.inference.korean.distinctness import list_distinctness_facts
from puzzlepad.spec.inference.korean.graphs import list_graph_facts
from puzzlepad.spec.inference.korean.legends import read_legend
from puzzlepad.spec.inference.korean.lexer import parse_clauses
from puzzlepad.spec.inference.korean.lines import is_line_clause, read_lines
from puzzlepad.spec.inference.korean.predicates import read_predicate
from puzzlepad.spec.inference.korean.remarks import (
    has_restrictive_word,
    is_empty,
    is_permission,
    is_remark,
    starts_explanation,
)
from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.korean.topics import list_counted_symbols, split_topic

_EXAMPLE_PREFIXES = ("예를", "예시로", "가령")
# A minimum count of the items that a modifier selects: "값을 묻는 쿼리는 1개 이상 주어진다".
_SUBSET_COUNT = re.compile(
    r"[는인] (?!공백|빈|띄어)[^ ]+[은는이가] (?:[^ ]+ )?"
    r"[0-9]+[개번] 이상 (?:주어|있|존재|등장|들어)"
)


def read_sentence(text: str, context: Context, *, is_constraint: bool) -> Findings:
    """Reads the normalized sentence `text`. In a list of constraints, every clause restricts."""
    findings = Findings()
    clauses = parse_clauses(text)
    if text.startswith(_EXAMPLE_PREFIXES):
        read_asides(clauses[-1].tokens[-1:], context, findings)
        return findings
    is_explanation = False
    for clause in clauses:
        is_explanation |= starts_explanation(clause, text)
        if not (_read_clause(clause, context, findings, is_constraint) or is_explanation):
            is_harmless = is_empty(clause) if is_constraint else is_remark(clause, text)
            findings.is_understood &= is_harmless
        read_asides(clause.tokens, context, findings)
        read_definitions(clause, context, findings)
    if _SUBSET_COUNT.search(text) and not any("count(" in fact.code for fact in findings.facts):
        findings.is_understood = False
    return findings


def _read_clause(clause: Clause, context: Context, findings: Findings, is_constraint: bool) -> bool:
    """Applies the first rule that fits `clause`. Returns whether one has read all of it."""
    if not is_constraint and (block := find_block(clause)):
        findings.mentions.append(block)
        return True
    if facts := list_graph_facts(clause) or list_distinctness_facts(clause, context):
        findings.add_facts(facts)
        if not clause.has_kind("line"):
            return True
    if is_permission(clause):
        return True
    if list_counted_symbols(split_topic(clause)[0], clause.text, context):
        return read_predicate(clause, context, findings)
    is_line = not is_constraint and is_line_clause(clause)
    can_be_legend = not (is_constraint or (is_line and clause.has_kind("line", "count")))
    if can_be_legend and read_legend(clause, context, findings):
        return True
    if is_line:
        read_lines(clause, context, findings)
    if clause.has_kind("formula"):
        return _read_formula_tokens(clause, context, findings) or is_line
    return is_line or read_predicate(clause, context, findings)


def _read_formula_tokens(clause: Clause, context: Context, findings: Findings) -> bool:
    """Reads the formulas outside parentheses. Returns whether `clause` says nothing else."""
    formulas = [token for token in clause.tokens if token.kind == "formula"]
    is_conditional = any(token.role in ("condition", "modifier") for token in formulas)
    is_truncated = any(
        first.kind == "formula" and not first.has_comma and second.kind == "word"
        for first, second in pairwise(clause.tokens)
    )
    if (
        is_conditional
        or is_truncated
        or re.search("또는|혹은|거나|[이라]면 |일 때|존재|없|않|아니", clause.text)
    ):
        findings.is_understood = False
        return True
    for token in formulas:
        read_formulas(token.text, context, findings)
    remainder = Clause([token for token in clause.tokens if token.kind != "formula"])
    if remainder.has_kind("restriction") or re.search("자연수|실수", remainder.text):
        return read_predicate(remainder, context, findings)
    return not has_restrictive_word(re.sub("만족|보장|항상", "", remainder.text))
