"""Reads what the values mean, so that later sentences can refer to them by their nouns."""

from collections.abc import Iterator
from itertools import pairwise

from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.phrases import Phrase
from puzzlepad.spec.inference.korean.subjects import list_nouns
from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.korean.topics import split_topic
from puzzlepad.spec.inference.korean.values import parse_values
from puzzlepad.spec.inference.readings import LineMention


def read_definitions(clause: Clause, context: Context, findings: Findings) -> None:
    """Mentions known names again, with the nouns that `clause` gives them."""
    if clause.has_kind("restriction", "given"):
        return
    context.defined_nouns.update(list_nouns(clause.tokens))
    names = {value.name for value in context.values if not value.counted_nouns}
    phrases = (*_list_definitions(clause), *_list_uses(clause))
    if values := tuple(x.make_mention() for x in phrases if x.name in names and x.nouns):
        findings.mentions.append(LineMention(values))
        context.values += values


def _list_definitions(clause: Clause) -> Iterator[Phrase]:
    """Reads "N과 M은 각각 행의 수와 열의 수이다"."""
    subject, predicate = split_topic(clause)
    if not predicate or predicate[-1].kind not in ("noun", "means"):
        return
    names = [token.text for token in subject if token.kind == "name"]
    if len(names) < len(subject):
        return
    meanings = [phrase.nouns for phrase in parse_values(predicate)]
    if len(meanings) != len(names):
        meanings = [list_nouns(predicate)] * len(names)
    yield from map(Phrase, names, meanings)


def _list_uses(clause: Clause) -> Iterator[Phrase]:
    """Reads "A번 도시" and "길이가 C인"."""
    for first, second in pairwise(clause.content):
        if first.kind == "ordinal" and first.source.endswith("번") and second.kind == "noun":
            yield Phrase(first.text.partition("_")[0], (*list_nouns([second]), "number"))
        elif first.kind == "noun" and first.role in ("none", "subject") and second.kind == "name":
            yield Phrase(second.text, list_nouns([first]))
