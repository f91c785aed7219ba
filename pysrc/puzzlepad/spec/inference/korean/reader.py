"""Turns each sentence of a Korean statement into a Reading."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from puzzlepad.spec.inference.format_blocks import find_query_forms, read_format_blocks
from puzzlepad.spec.inference.formulas import find_formulas, strip_indices
from puzzlepad.spec.inference.korean.clauses import read_sentence
from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.legends import add_legend_facts
from puzzlepad.spec.inference.korean.normalization import normalize_text
from puzzlepad.spec.inference.korean.prose import has_guarantee, read_prose
from puzzlepad.spec.inference.korean.repetition import add_implied_block
from puzzlepad.spec.inference.readings import Reading
from puzzlepad.spec.statement.model import Sentence, Statement

MAX_SENTENCE_LENGTH = 600  # Reading a sentence takes up to quadratic time.
MAX_TOTAL_LENGTH = 8_000  # Of the sentences that are read. Real statements have under 3,000.
MIN_SENTENCE_COST = 20  # A shorter sentence counts as this many characters.


def read_statement(statement: Statement) -> list[Reading]:
    """Returns one Reading for each sentence of `statement`, in order."""
    sentences = statement.sentences
    format_readings = read_format_blocks(sentences)
    query_forms = find_query_forms(sentences)
    query_forms = query_forms if len(query_forms) > 1 else {}
    # The input section introduces the values that the other sections refer to.
    indices = [index for index in range(len(sentences)) if index not in format_readings]
    indices.sort(key=lambda index: sentences[index].section != "input")
    readable_indices = _select_readable_indices(sentences)
    context = _make_context((sentences[index] for index in readable_indices), query_forms.values())
    findings = {
        index: _read_sentence(sentences[index], context, is_query=index in query_forms)
        if index in readable_indices
        else _skip_sentence(sentences[index])
        for index in indices
    }
    input_findings = [x for index, x in findings.items() if _is_about_input(sentences[index])]
    add_implied_block(input_findings)
    add_legend_facts(input_findings)
    return [
        format_readings.get(index) or _make_reading(sentence, findings[index])
        for index, sentence in enumerate(sentences)
    ]


def _select_readable_indices(sentences: Sequence[Sentence]) -> set[int]:
    """Returns the sentences within both length limits. Those about the input have priority."""
    indices = [i for i, each in enumerate(sentences) if len(each.text) <= MAX_SENTENCE_LENGTH]
    indices.sort(key=lambda index: not _is_about_input(sentences[index]))
    totals = accumulate(max(MIN_SENTENCE_COST, len(sentences[index].text)) for index in indices)
    return {i for i, total in zip(indices, totals, strict=True) if total <= MAX_TOTAL_LENGTH}


def _make_context(sentences: Iterable[Sentence], query_forms: Iterable[str]) -> Context:
    formulas = (x for each in sentences for x in find_formulas(each.text))
    return Context(
        formula_names=frozenset(strip_indices(name) for x in formulas for name in x.operands),
        query_names=frozenset(name for form in query_forms for name in form.split()[1:]),
    )


def _is_about_input(sentence: Sentence) -> bool:
    return sentence.section in ("input", "constraints")


def _skip_sentence(sentence: Sentence) -> Findings:
    return Findings(is_understood=not (_is_about_input(sentence) or has_guarantee(sentence.text)))


def _read_sentence(sentence: Sentence, context: Context, *, is_query: bool) -> Findings:
    is_about_input = _is_about_input(sentence)
    is_pseudocode = sentence.is_preformatted or sentence.text.isascii()
    if is_pseudocode and not (is_about_input or is_query):
        return Findings()
    text = normalize_text(sentence.text)
    if is_query or not is_about_input:
        return read_prose(text, context, is_legend=is_query or sentence.section == "legend")
    return read_sentence(text, context, is_constraint=sentence.section == "constraints")


def _make_reading(sentence: Sentence, findings: Findings) -> Reading:
    facts = tuple(dict.fromkeys(findings.facts))
    return Reading(sentence, tuple(findings.mentions), facts, findings.is_understood)
