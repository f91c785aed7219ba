"""Reads the legends of symbols, such as "'.'은 빈 칸, '#'은 벽을 나타낸다"."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.korean.alphabets import format_choice, unquote_item
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.restrictions import Restriction
from puzzlepad.spec.inference.korean.subjects import Subject, list_nouns, make_facts
from puzzlepad.spec.inference.korean.tokens import Clause, Token
from puzzlepad.spec.inference.korean.topics import parse_subjects

_NOT_A_LEGEND = re.compile(
    r"\)[과와은는] |[A-Za-z]부터|항상|언제나|반드시|주어지지|개수|길이는|경우는 없|시작하"
    r"|[0-9][번개]만"
)


def read_legend(clause: Clause, context: Context, findings: Findings) -> bool:
    """Records the symbols that `clause` explains. Returns whether there are any."""
    tokens = clause.content
    if clause.has_kind("line") and not re.search("번째 (?:문자|수|글자)", clause.text):
        return False
    if clause.has_kind("restriction", "formula") or _NOT_A_LEGEND.search(clause.text):
        return False
    indices = [i for i in range(len(tokens)) if _is_explained_symbol(tokens, i, context)]
    for index in indices:
        token = tokens[index]
        is_defined_after = token.role in ("topic", "condition", "modifier", "subject")
        meaning = tokens[index + 1 :] if is_defined_after else tokens[:index]
        findings.symbols.append(token.text)
        context.symbols[unquote_item(token.text)] = list_nouns(meaning)
        owner = tokens[:index]
        if is_defined_after and owner and owner[-1].role == "subject" and index == indices[0]:
            findings.symbol_owner = next(iter(parse_subjects(owner, "", context) or ()), None)
    return bool(indices)


def _is_explained_symbol(tokens: Sequence[Token], index: int, context: Context) -> bool:
    token = tokens[index]
    if not _is_symbol(token, context):
        return False
    following = tokens[index + 1 : index + 2]
    if token.role in ("topic", "condition"):
        return True
    if token.role == "modifier":
        return bool(following) and following[0].text in ("경우", "때", "칸", "곳")
    if token.role == "subject":
        neighbors = tokens[max(index - 1, 0) : index + 2]
        return token.kind == "literal" and any(x.role == "condition" for x in neighbors)
    if following and _is_symbol(following[0], context) and token.role != "genitive":
        return _is_explained_symbol(tokens, index + 1, context)
    previous = next((x for x in reversed(tokens[:index]) if not _is_symbol(x, context)), token)
    is_defined = previous.role in ("topic", "subject", "condition") or "경우" in previous.text
    is_final = token.role in ("instrument", "end") or token.has_comma or not following
    return is_defined and is_final


def _is_symbol(token: Token, context: Context) -> bool:
    if token.kind == "name":
        is_letter = len(token.text) == 1 and (token.text.isupper() or token.text in "ox")
        return (
            is_letter
            and not context.has_name(token.text)
            and token.text not in context.formula_names
        )
    if re.fullmatch("[0-9]{2}도(?:로|씩)?", token.source):  # An angle in degrees.
        return False
    return token.kind == "literal" and (len(token.text) <= 2 or token.text[0] in "'\"")


def add_legend_facts(sentences: Sequence[Findings]) -> None:
    """Restricts each line's value to the symbols that the sentences up to the next line explain."""
    groups: list[list[Findings]] = [[]]
    for findings in sentences:
        if findings.has_line:
            groups.append([])
        groups[-1].append(findings)
    for group in groups:
        legends = [findings for findings in group if findings.symbols]
        codes = [fact.code for findings in group for fact in findings.facts]
        if legends and not any(": [" in code or " in {" in code for code in codes):
            symbols = list(dict.fromkeys(x for findings in legends for x in findings.symbols))
            code = format_choice(symbols) if len(symbols) > 1 else None
            owner = legends[0].symbol_owner or Subject()
            legends[0].add_facts(make_facts(owner, Restriction((code,))) if code else None)
