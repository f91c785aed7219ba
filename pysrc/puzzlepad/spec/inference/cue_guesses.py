"""Guesses what an unread sentence promises, from a cue in its words and from the samples."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.draft import Entry, SpecDraft
from puzzlepad.spec.inference.readings import Reading
from puzzlepad.spec.inference.samples.evidence import Evidence
from puzzlepad.spec.inference.samples.grids import format_cell
from puzzlepad.spec.inference.samples.stated import StatedConstraints
from puzzlepad.spec.model import Graph, Membership, Property, Variable, get_table_variables
from puzzlepad.spec.statement.model import Sentence

MAX_SENTENCE_COUNT = 20
MAX_SENTENCE_CHARS = 600
MAX_ELEMENT_COUNT = 1_000
MAX_MATCH_COUNT = 4  # Of one cue in one sentence.
MAX_TABLE_ROW_COUNT = 40

_DISTINCTNESS = re.compile(
    r"(?:are|all|at an?|at|pairwise) distinct|[Nn]o two [^.]{0,40}the same"
    r"|(?:서로|모두) 다르[다며고]|서로 다른 (?:위치|좌표|정수|자연수)"
    r"|(?<![나와과] )(?:같은|동일한|겹치는|중복)[^,.]{0,20}(?:없[다으]|않[는으])"
)
_DISTINCT_INPUT = re.compile(r"서로 다른 (?:[^ ,.]+ ){0,3}[^ ,.]+[이가] 주어[진지]")
_NONZERO = re.compile(r"양의 정수.*음의 정수|(?<![0-9])0이 아닌 정수")
_LETTER_RANGE = re.compile(
    r"(?<![A-Za-z])['`]?([A-Za-z])['`]? ?(?:부터|에서|~| to | through ) ?"
    r"['`]?([A-Za-z])(?![A-Za-z])"
)
_TABLE_REFERENCE = re.compile(
    r"(?<!\w)(?:표|목록)[에의]|\b(?:table|list) above|above (?:table|list)"
)
_TABLE_ROW = re.compile(r"[| ]*([A-Za-z]{2,20})(?: [^A-Za-z]{0,60})?")
_UNIQUENESS = re.compile("유일|unique")
_UNIQUE_ANSWER = re.compile(r"유일한 경우만|답[은이] (?:항상 )?유일|answer is (?:always )?unique")
_EXISTENCE = re.compile("존재|적어도|반드시|항상|at least one|exactly one|always")
_CELL = re.compile(r"\((\w{1,3}), ?(\w{1,3})\)")
_FIRST_ELEMENT = re.compile(
    r"(?:(?<![0-9])1번|첫 ?번째)(?: [^ 줄]+)?[은는] (?:항상|반드시)|first \w+ is always"
)
_CONSTANT = re.compile(r"(?<![\w^.-])([0-9]{1,9})(?:인|이 |가 |은 |는 )")


def add_cue_guesses(
    draft: SpecDraft, readings: Sequence[Reading], unresolved_sentences: Sequence[Sentence]
) -> list[Sentence]:
    """Returns the sentences that gave a guess. Those of the legend have not been quoted yet."""
    spec = draft.build_spec()
    legend = [each.sentence for each in readings if each.sentence.section == "legend"]
    guesser = _CueGuesser(Evidence(spec, draft.read_samples(spec)), _list_table_words(legend))
    has_distinct_values = any("distinct" in entry.code for entry in draft.entries)
    legend_sentences = [
        sentence
        for sentence in legend
        if _NONZERO.search(sentence.text[:MAX_SENTENCE_CHARS])
        or (not has_distinct_values and _DISTINCTNESS.search(sentence.text))
    ]
    # These are promises about the input, so they are quoted even if they give no guess.
    has_inequality = has_distinct_values or any("!=" in entry.code for entry in draft.entries)
    cue_sentences = [x for x in legend if not has_inequality and _DISTINCT_INPUT.search(x.text)]
    for sentence in islice(
        dict.fromkeys([*unresolved_sentences, *legend_sentences]), MAX_SENTENCE_COUNT
    ):
        for codes in guesser.list_codes(sentence.text[:MAX_SENTENCE_CHARS]):
            entries = (Entry(code, doubt=Message("infer.guess.cue")) for code in codes)
            if any(map(draft.try_entry, entries)):
                cue_sentences.append(sentence)
    return cue_sentences


def _list_table_words(legend: Sequence[Sentence]) -> list[str]:
    """Returns the word in each of the legend's table rows that has no other word."""
    matches = (_TABLE_ROW.fullmatch(sentence.text) for sentence in legend)
    words = list(dict.fromkeys(match[1] for match in matches if match))
    return words if len(words) <= MAX_TABLE_ROW_COUNT else []


class _CueGuesser:
    def __init__(self, evidence: Evidence, table_words: Sequence[str]) -> None:
        self._table_words = table_words
        self._evidence = evidence
        self._stated = StatedConstraints(evidence.spec.variables, evidence.spec.constraints)

    def list_codes(self, text: str) -> Iterator[list[str]]:
        """Yields the alternatives, likeliest first, for each line that `text` may mean."""
        if _DISTINCTNESS.search(text):
            yield from ([_format_distinctness(each[:2])] for each in self._list_tables()[:1])
        if _UNIQUE_ANSWER.search(text):  # Ties would give several answers.
            tables = map(get_table_variables, self._evidence.loops)
            columns = [
                x for table in tables for x in table if not self._stated.has_constraint(x, Graph)
            ]
            yield from (
                [_format_distinctness([x])] for x in columns[:MAX_MATCH_COUNT] if x.rank == 1
            )
        for variable in self._evidence.variables:
            column = self._evidence.get_column(variable)
            dimension_count = variable.rank + (variable.kind == "string")
            subscripts = _list_subscripts(text, dimension_count)
            yield from (_list_element_codes(variable, each, column) for each in subscripts)
            if variable.rank and variable.kind == "integer" and _EXISTENCE.search(text):
                yield from _list_occurrence_codes(variable, text)
            if column and variable.kind == "string":
                yield from ([code] for code in self._list_string_codes(variable, text))
            elif column and _NONZERO.search(text) and min(column) < 0:
                yield [f"{self._evidence.format_variable(variable)} != 0"]

    def _list_string_codes(self, variable: Variable, text: str) -> Iterator[str]:
        """Yields the words of a table that `text` refers to, and its only range of letters."""
        if self._table_words and _TABLE_REFERENCE.search(text):
            members = ", ".join(f'"{word}"' for word in self._table_words)
            yield f"{self._evidence.format_variable(variable)} in {{{members}}}"
        ranges = _LETTER_RANGE.findall(text)
        if len(ranges) == 1 and not self._stated.has_constraint(variable, Membership):
            first, last = ranges[0]
            if first < last and first.isupper() == last.isupper() and last not in "zZ":
                yield f"{variable.name}: [{first}-{last}]"

    def _list_tables(self) -> list[Sequence[Variable]]:
        """Returns the columns of each list of rows that may have duplicates, but is no graph."""
        return [
            columns
            for columns in map(get_table_variables, self._evidence.loops)
            if columns and columns[0].rank == 1
            if not self._stated.has_constraint(columns[0], Graph, Property)
        ]


def _format_distinctness(columns: Sequence[Variable]) -> str:
    names = ", ".join(each.name for each in columns)
    return f"({names}): distinct" if len(columns) > 1 else f"{names}: distinct"


def _list_subscripts(text: str, dimension_count: int) -> list[str]:
    """Returns the subscripts of the elements that `text` names, such as "1" or "N,M"."""
    if dimension_count == 1:
        return ["1"] if _FIRST_ELEMENT.search(text) else []
    cells = _CELL.findall(text)[:MAX_MATCH_COUNT] if dimension_count == 2 else []
    return [",".join(cell) for cell in cells if not {"i", "j"} & set(cell)]


def _list_element_codes(variable: Variable, subscript: str, column: list[object]) -> list[str]:
    """Returns that one element equals each of the first few values in `column`."""
    elements = (x for item in column for x in (item if isinstance(item, str) else [item]))
    values = list(dict.fromkeys(islice(elements, MAX_ELEMENT_COUNT)))[:MAX_MATCH_COUNT]
    return [f"{variable.name}_{{{subscript}}} = {format_cell(value)}" for value in values]


def _list_occurrence_codes(array: Variable, text: str) -> Iterator[list[str]]:
    """Yields that `array` has each number of which `text` says that it exists."""
    operators = ("=", ">=") if _UNIQUENESS.search(text) else (">=",)
    for number in _CONSTANT.findall(text)[:MAX_MATCH_COUNT]:
        yield [f"count({array.name}, {number}) {operator} 1" for operator in operators]
