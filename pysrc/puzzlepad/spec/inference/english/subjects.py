"""Finds what a predicate such as "does not exceed 100" is about."""

import re
from dataclasses import dataclass, field, replace

from puzzlepad.spec.inference.english.tokens import compile_phrase, remove_phrase, search_phrase
from puzzlepad.spec.inference.english.vocabulary import CHARACTER_NOUN, list_nouns, stem_noun
from puzzlepad.spec.inference.formulas import NAME, strip_indices
from puzzlepad.spec.inference.readings import SUBJECT, Fact, LineMention, ValueMention

ALL_CASES = (
    r"(?:, )?(?:over|across|in|for|among|of|on|from) (?:all (?:of )?(?:the )?(?:\$[tTqQ] )?"
    r"(?:test )?"
    r"(?:cases|testcases|tests|queries|sets|datasets)|(?:the|#1|a single|each) (?:whole |entire )?"
    r"(?:input|test(?! case))(?: file)?) "
)
ABSOLUTE_VALUE = r"(?:(?:by|in) (?:the |their |its )?)?(?:absolute values?|magnitudes?) "
_LENGTH = r"(?:lengths?|sizes?|number of characters) "
_SUM = r"(?:sums?|summation|total(?! number)) "
_STRING_NOUN = rf"(?:strings?|words?|lines?|{CHARACTER_NOUN}) "
# With one of these, the subject is not simply each of some values.
_QUALIFIER = (
    r"(?:no|not|none|any #2|some|first|second|last|adjacent|consecutive|answers?|results?|output|if"
    r"|when|otherwise"
    r"|number of|amount of|product|difference|distance between|least|most|exists?|there|same|other"
    r"|maximum|minimum|except|file|[#\"§][^ ]*|in each (?!test )|that|who) "
)
_ALL_NUMBERS = (
    r"^(?:all|each|every) (?:of )?(?:the )?(?:input (?:value|number|integer)s? "
    r"|(?:value|number|integer)s? (?:given )?(?:in|of) (?:the )?input )"
)
MAX_SUBJECT_NOUN_COUNT = 4


@dataclass(frozen=True)
class Subject:
    """Either `names`, or the unnamed values that `nouns` describe."""

    names: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    is_universal: bool = False
    is_string: bool = False
    is_real: bool = False
    is_list: bool = False  # Whether it is whole arrays or columns, and not one row's values.
    is_length: bool = False
    is_absolute: bool = False
    is_sum: bool = False

    @property
    def operands(self) -> tuple[str, ...]:
        """The expressions that a bound applies to."""
        operands = self.names or (SUBJECT,)
        if self.is_length or self.is_string:
            operands = tuple(f"|{operand.strip('|')}|" for operand in operands)
        if self.is_sum:
            operands = tuple(f"sum({operand.replace('_i', '')})" for operand in operands)
        return operands

    def make_fact(self, code: str) -> Fact:
        return Fact(code) if self.names else Fact(code, self.nouns, self.is_universal)


@dataclass
class Discourse:
    """What the sentences so far have mentioned."""

    lines: list[LineMention] = field(default_factory=list)
    string_names: set[str] = field(default_factory=set)
    array_names: set[str] = field(default_factory=set)
    subject: Subject | None = None
    subjects_with_alphabet: set[tuple[str, ...]] = field(default_factory=set)

    @property
    def values(self) -> list[ValueMention]:
        return [value for line in self.lines for value in line.values]

    def make_subject(self, values: list[ValueMention], *, is_list: bool = False) -> Subject:
        names = tuple(value.name for value in values if value.name)
        has_names = len(names) == len(values)
        return Subject(
            names if has_names else (),
            ()
            if has_names
            else tuple(x for x in values[0].nouns if all(x in v.nouns for v in values)),
            is_string=all(x.kind == "string" or x.name in self.string_names for x in values),
            is_real=any(value.kind == "real" for value in values),
            is_list=is_list,
        )

    def record_codes(self, codes: list[str], subject: Subject) -> list[Fact]:
        """Returns the facts of `codes`, and makes `subject` the one that a pronoun refers to."""
        if subject.names in self.subjects_with_alphabet and subject.names:
            codes = [x for x in codes if not x.endswith(": [A-Za-z]")]  # From "at most 9 letters".
        if any(": [" in code for code in codes):
            subject = replace(subject, is_string=True, is_length=False, is_sum=False)
            self.subjects_with_alphabet.add(subject.names)
        if subject.is_string:
            self.string_names.update(map(strip_indices, subject.names))
        self.subject = subject
        return list(map(subject.make_fact, codes))


def parse_subject(text: str, discourse: Discourse) -> Subject | None:
    """Returns the subject that the tokens `text` name or refer to, or None if it is unclear."""
    previous = discourse.subject
    if search_phrase(_ALL_NUMBERS, text):
        return Subject(is_universal=True)
    text = remove_phrase(ALL_CASES, text)
    is_length, is_sum, is_absolute = (
        bool(search_phrase(source, text)) for source in (_LENGTH, _SUM, ABSOLUTE_VALUE)
    )
    text = remove_phrase(f"{_LENGTH}|{_SUM}|{ABSOLUTE_VALUE}|(?:in|for) each test (?:case )?", text)
    text = remove_phrase(r"(?<=each )#1 |#1 (?=of )|(?<=all )#[0-9] |(?:, )?(?:such )?that $", text)
    text = remove_phrase(r"that (?=(?:is|are|do|does|has|have|only|consists?|contains?) )", text)
    text = remove_phrase(r"(?:(?<=all )|(?<=these )|(?<=the ))NUM (?=[a-z]{3,}s (?:WORD |$))", text)
    nouns = list_nouns(text)
    if search_phrase(_QUALIFIER, text) or len(nouns) > MAX_SUBJECT_NOUN_COUNT:
        return None
    subject = _find_named_subject(text, discourse) or _find_described_subject(text, discourse)
    if not subject and is_length and not discourse.values:  # That of the input's only line.
        subject = Subject(nouns=("string",), is_string=True)
    if not subject:
        return None
    if is_length and not subject.is_string:
        lengths = _find_by_nouns(("length", "size"), discourse)
        if lengths and not search_phrase("NAME ", text) and not lengths.is_string:
            subject, is_length = lengths, False  # The values are themselves lengths.
    if subject is previous and not (is_length or is_sum or is_absolute):
        return subject
    return replace(subject, is_length=is_length, is_sum=is_sum, is_absolute=is_absolute)


def _find_named_subject(text: str, discourse: Discourse) -> Subject | None:
    tokens = compile_phrase(r"\$(?![ij] )([^ ]+)|&(\w+)&").findall(text)
    operands = [name or array for name, array in tokens]
    is_tuple = any(operand.startswith("(") and "," in operand for operand in operands)
    names = tuple(dict.fromkeys(re.findall(NAME, " ".join(operands)) if is_tuple else operands))
    if not names:
        return None
    bases = set(map(strip_indices, names))
    values = [value for value in discourse.values if value.name in bases]
    is_string = bases <= discourse.string_names or search_phrase(_STRING_NOUN, text)
    return Subject(
        names,
        is_string=bool(is_string) and not any(value.kind == "integer" for value in values),
        is_real=any(value.kind == "real" for value in values),
        is_list=is_tuple or bool(search_phrase("(?:all|pairs|pairwise) ", text)),
    )


def _find_described_subject(text: str, discourse: Discourse) -> Subject | None:
    nouns = list_nouns(remove_phrase(_STRING_NOUN, text))
    is_plural = search_phrase(
        r"(?:all|each|every) (?:WORD ){0,3}?(?:value|number|integer)s? ", text
    )
    if is_plural and not nouns and not discourse.lines:
        return Subject(is_universal=True)
    if search_phrase(_STRING_NOUN, text):
        strings = [x for x in discourse.values if discourse.make_subject([x]).is_string]
        matches = [value for value in strings if set(nouns) & set(value.nouns)]
        is_each = search_phrase("(?:all|both|each|every|strings|words|lines) ", text)
        is_character = search_phrase(f"{CHARACTER_NOUN} ", text)
        if matches or strings:
            chosen = matches or (
                strings
                if is_each and (not is_character or "each string " in text)
                else strings[-1:]
            )
            return replace(discourse.make_subject(chosen, is_list=True), is_string=True)
        if discourse.subject and not nouns:
            return replace(discourse.subject, is_string=True)
        return Subject(nouns=nouns or ("string",), is_string=True)
    if nouns:
        return _find_by_nouns(nouns, discourse, is_list=bool(is_plural)) or Subject(
            nouns=nouns, is_list=True
        )
    if search_phrase("(?:all|elements?|values|numbers|integers) ", text):
        lines = [line for line in discourse.lines if line.values]
        if lines and not (discourse.subject and search_phrase("^(?:, )?(?:and|which) ", text)):
            values = [value for value in lines[-1].values if value.count] or lines[-1].values
            return discourse.make_subject(list(values), is_list=True)
    return discourse.subject


def _find_by_nouns(
    nouns: tuple[str, ...], discourse: Discourse, *, is_list: bool = False
) -> Subject | None:
    """Returns the values of the line that shares the most nouns with `nouns`."""
    best: tuple[int, list[ValueMention]] = (0, [])
    counted = {value.name: value.counted_nouns for value in discourse.values if value.name}
    for line in discourse.lines:
        if is_list and not line.row_count and not any(value.count for value in line.values):
            continue
        scores = [
            2 * len(set(nouns) & set(value.nouns))
            + len(set(nouns) & set(counted.get(value.count or line.row_count or "", ())))
            + 2 * (stem_noun(nouns[0]) in value.nouns)
            for value in line.values
        ]
        if scores and max(scores) >= max(1, best[0]):
            values = [
                x for x, score in zip(line.values, scores, strict=True) if score == max(scores)
            ]
            best = (max(scores), values)
    return discourse.make_subject(best[1], is_list=True) if best[1] else None
