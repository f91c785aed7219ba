"""Reads the sentences outside the input section, which mostly do not concern the input."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.formulas import find_names, has_comparison, is_name
from puzzlepad.spec.inference.korean.asides import read_asides
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.distinctness import list_distinctness_facts
from puzzlepad.spec.inference.korean.graphs import list_graph_facts, mentions_tree
from puzzlepad.spec.inference.korean.lexer import parse_clauses
from puzzlepad.spec.inference.korean.phrases import list_phrase_facts
from puzzlepad.spec.inference.korean.predicates import read_predicate
from puzzlepad.spec.inference.korean.remarks import is_empty
from puzzlepad.spec.inference.korean.restrictions import DISTINCT, Restriction
from puzzlepad.spec.inference.korean.subjects import NUMBER, Subject, make_facts
from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.korean.topics import split_topic
from puzzlepad.spec.inference.korean.values import parse_values
from puzzlepad.spec.inference.readings import SUBJECT, Fact

_GUARANTEE = re.compile(
    r"보장|주어지지 ?않|들어오지 ?않|경우[는가도] (?:없|존재하지)|경우만|입력만|가정"
    r"(?:[한해]|하[자고며])"
    r"|입력으로 주어지는 [^ ]+[은는] |모든 입력|가장자리|테두리|(?:이하이|넘지 않는|작거나 같)다"
    r"|(?:항상|언제나|반드시) .{0,40}(?:존재|가능|수 있|유일|[작크같]다|이[다고며]|주어)"
)
# A bound on the answer restricts the input.
_BOUNDED_ANSWER = re.compile(
    r"(?:답|결과|값)[은는이가] [^,]{0,40}(?:보다 작|이하[이임의]|넘[지어]|범위)"
)
_CUE = re.compile(
    r"[<>]|이[하상]|보다|까지|(?:서로|모두) 다|자연수|[홀짝]수|[대소]문자|중복|넘지|연결|사이클"
    r"|트리|그래프"
    r"|없"
)
_GRAPH_PREFIXES = ("graph(", "tree(")
_HYPOTHESIS = re.compile(r"만약|예를|예시|예제|그림|[이라하다으]면[ ,]")
_DISTINCT_ITEMS = re.compile(
    r"서로 다른 ([A-Za-z])(?:개|명|곳)|([A-Za-z])(?:개|명)의 "
    r"(?:서로 다른|[^ ]+[은는] (?:모두|서로) (?:서로 )?다[르른])"
)


def has_guarantee(text: str) -> bool:
    return bool(_GUARANTEE.search(text)) and not text.startswith("예를")


def read_prose(text: str, context: Context, *, is_legend: bool) -> Findings:
    """Reads the normalized sentence `text`. Outside the legend, only a guarantee has facts."""
    is_guarantee = has_guarantee(text) or bool(
        _BOUNDED_ANSWER.search(text) and (not is_legend or "답" in text)
    )
    if not (is_guarantee or (is_legend and _CUE.search(text))):
        return Findings()
    context.subjects, context.line_values = None, ()
    clauses = parse_clauses(text)
    findings = Findings(is_understood=False)
    if not _HYPOTHESIS.search(text):
        findings = _read_clauses(clauses, context, is_legend)
        findings.facts += _list_structure_facts(text, context) if is_legend else ()
    findings.is_understood |= not is_guarantee
    if is_legend:
        _read_bounds(clauses, context, findings)
    return findings


def _read_clauses(clauses: Sequence[Clause], context: Context, is_legend: bool) -> Findings:
    findings = Findings()
    results = [
        _read_clause(clause, context, findings) for clause in clauses if not is_empty(clause)
    ]
    all_facts = list(map(_add_default_noun, findings.facts))
    facts = [fact for fact in all_facts if _concerns_input(fact, context, is_legend)]
    is_understood = all(results) and findings.is_understood and facts == all_facts
    return Findings(facts=facts, is_understood=is_understood)


def _add_default_noun(fact: Fact) -> Fact:
    """Outside the input section, "각 수는" has no previous line to refer to."""
    is_about_value = SUBJECT in fact.code and not fact.code.startswith(_GRAPH_PREFIXES)
    return fact._replace(nouns=fact.nouns or (NUMBER,)) if is_about_value else fact


def _read_clause(clause: Clause, context: Context, findings: Findings) -> bool:
    if facts := list_graph_facts(clause) or list_distinctness_facts(clause, context):
        findings.add_facts(facts)
        return True
    topic, predicate = split_topic(clause)
    if topic and topic[-1].role == "subject":  # "100 이하의 자연수 N이 주어진다".
        if len(predicate) == 1 and predicate[0].source.startswith("주어"):
            for phrase_facts in list_phrase_facts(parse_values(topic)):
                findings.add_facts(phrase_facts)
        return False
    trial = Findings()
    is_read = bool(topic) and read_predicate(clause, context, trial)
    findings.add_facts(trial.facts if is_read and trial.is_understood else None)
    return is_read


def _read_bounds(clauses: Sequence[Clause], context: Context, findings: Findings) -> None:
    """Reads the formulas in parentheses, as in "N(1 <= N <= 100)개의 도시가 있다"."""
    tokens = [token for clause in clauses for token in clause.tokens]
    if any(token.kind == "formula" and " = " in token.text for token in tokens):
        return  # The bounds are the domain of a definition.
    for token in (x for x in tokens if any(map(has_comparison, x.asides))):
        bounds = Findings()
        read_asides([token], context, bounds)
        findings.facts += (x for x in bounds.facts if _concerns_input(x, context, is_legend=True))
        if token.kind in ("name", "count") and context.has_name(token.text):
            findings.is_understood &= bounds.is_understood


def _list_structure_facts(text: str, context: Context) -> list[Fact]:
    facts = [Fact("tree(@)")] if mentions_tree(text) else []
    if match := _DISTINCT_ITEMS.search(text):
        values = context.lists.get(match[1] or match[2], ())
        names = tuple(value.name for value in values if value.name)
        if len(values) == 1 or (values and re.search("곳|점|위치", text)):
            subject = Subject(names, values[0].nouns, is_tuple=len(names) > 1)
            facts += make_facts(subject, Restriction((DISTINCT,))) or ()
    return facts


def _concerns_input(fact: Fact, context: Context, is_legend: bool) -> bool:
    """Whether `fact` is about a value of the input, and not about something else in the story."""
    if fact.code.startswith(_GRAPH_PREFIXES):
        return True
    if SUBJECT not in fact.code:
        names = [run.name for run in find_names(fact.code.partition(":")[0]) if is_name(run.name)]
        return any(map(context.has_name, names)) or not any(x.name for x in context.values)
    values = (value for value in context.values if not value.counted_nouns)
    return is_legend and any(set(fact.nouns[-1:]) & set(value.nouns[-2:]) for value in values)
