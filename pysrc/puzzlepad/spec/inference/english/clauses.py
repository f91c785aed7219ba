"""Scans a clause from left to right for values and predicates.

The *gap* of a phrase is the tokens between the previous phrase and this one. It has the subject.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from puzzlepad.spec.inference.english import values as value_phrases
from puzzlepad.spec.inference.english.alphabets import ALPHABET
from puzzlepad.spec.inference.english.predicates import PREDICATES, Predicate
from puzzlepad.spec.inference.english.subjects import (
    ABSOLUTE_VALUE,
    ALL_CASES,
    Discourse,
    Subject,
    parse_subject,
)
from puzzlepad.spec.inference.english.tokens import compile_phrase, remove_phrase, search_phrase
from puzzlepad.spec.inference.english.vocabulary import (
    BEFORE_CHARACTERS,
    CHARACTER_NOUN,
    COPULA,
    list_nouns,
)
from puzzlepad.spec.inference.formulas import strip_indices
from puzzlepad.spec.inference.readings import SUBJECT, Fact, ValueMention

MAX_GAP_CHARS = 200  # A subject is looked for only this far back.

# Takes the tokens, an offset and the gap before it. Returns the offset after a phrase, or None.
_PhraseReader = Callable[[str, int, str], int | None]

_EXPLANATION_START = (
    r"(?:—|-(?! [.,])|:|;|where|, the|, (?:number|amount)(?= of)|which(?! (?:only )?(?:consists?"
    r"|contains?|has) )"
    r"|that (?:denote|represent|describe|define|determine|form|is the)s?|corresponding to"
    r"|(?:, each )?(?:describes|denotes|represents)"
    r"|(?:denot|represent|describ|indicat|mean|specify|show|giv|imply|tell)ing) "
)
_EXPLANATION_END = (
    r"(?:followed by|then|and) (?=(?:a |an |NUM )?(?:WORD )?(?:integer|string|number)s? [$&])"
    r"|(?=followed by NUM WORD )|followed by (?=NUM |an? )"
    r"|(?:[,;]|and) (?=NAME (?:, the|—|\( the|denoting|representing) )"
)
_NAME_LIST = r"[$&][^ ]+ (?:(?:, and|,|and) [$&][^ ]+ )++"
_SUBJECT_START = rf"{_NAME_LIST}|(?P<boundary>[.,;—:(]|where|but|and) "
_ONE_CHARACTER = r"(?:character|letter|symbol) "
_SEPARATE_VALUE = (
    r"(?:and|then|followed by) (?:WORD ){0,3}(?:an?|the (?:number|amount)|NUM) |, an? "
)
_IS_CHARACTER = (
    rf"^(?:NAME (?:, |and )?)++(?:is an? (?:WORD ){{0,3}}{_ONE_CHARACTER}"
    r"|are (?:WORD ){0,2}letters )"
)
_TEXT_NOUN = r"(?:names?|titles?|text|messages?|sentences?|expression|passwords?|string) "
_HARMLESS_NOUNS = r"(?:lengths?|absolute|sequence|array|list|kinds|text|notation|just|signs|set) "
_CONJUNCTION = r"(?:,|;|and|then|followed by) (?:(?!of |in |is |are )WORD ){0,3}$|^$"


class ClauseScanner:
    def __init__(self, discourse: Discourse) -> None:
        self.values: list[ValueMention] = []
        self.facts: list[Fact] = []
        self.remainder = ""  # The tokens that no phrase accounts for.
        self._discourse = discourse
        self._later_names: list[str] = []  # Candidates for the name of an unnamed value.
        # The pattern, the text and the end of each match that did not apply. Nor does its suffix.
        self._rejections: set[tuple[str, str, int]] = set()

    def scan_statement(self, text: str) -> None:
        """Reads a clause that introduces no values."""
        if search_phrase("^(?:if|when|in case|unless) ", text):
            self.remainder += text
        else:
            self._scan_text(text, self._read_predicate)

    def scan_contents(self, text: str, bounded_names: list[str]) -> None:
        """Reads what a line contains: values, each group followed by its explanation."""
        self._discourse.subject = None
        while text:
            head_end = _find_explanation(text)
            resumption = compile_phrase(_EXPLANATION_END).search(text, head_end + 1)
            is_listed = resumption and any(x.count and not x.name for x in self.values)
            end = resumption.end() if resumption and not is_listed else len(text)
            first_index = len(self.values)
            self._later_names = bounded_names + _list_names(text[head_end:])
            self._scan_text(text[:head_end], self._read_head_phrase)
            explanation, text = text[head_end:end], text[end:]
            new_values = self.values[first_index:]
            self.values[first_index:] = value_phrases.describe_values(new_values, explanation)
            self._scan_text(explanation, self._read_predicate)
            self._read_string_lengths(explanation)

    def _read_string_lengths(self, explanation: str) -> None:
        """Reads "n, the length of the string s"."""
        match = search_phrase(r"length of (?:the )?(?:string )?(NAME) ", explanation)
        lengths = [value.name for value in self.values if value.name and "length" in value.nouns]
        if match and len(lengths) == 1 and match[1][1:] in self._discourse.string_names:
            self.facts.append(Fact(f"|{match[1][1:]}| = {lengths[0]}"))

    def _scan_text(self, text: str, read_phrase: _PhraseReader) -> None:
        gap_start = offset = 0
        while offset < len(text):
            if offset - gap_start > MAX_GAP_CHARS:
                middle = text.index(" ", gap_start + MAX_GAP_CHARS // 2) + 1
                self.remainder += text[gap_start:middle]
                gap_start = middle
            end = read_phrase(text, offset, text[gap_start:offset])
            offset = end or text.index(" ", offset) + 1
            gap_start = end or gap_start
        self.remainder += text[gap_start:]

    def _read_head_phrase(self, text: str, offset: int, gap: str) -> int | None:
        match = compile_phrase(value_phrases.VALUE_PHRASE).match(text, offset)
        is_operand = self.values and search_phrase(r"(?:length|size|the first|from|to) $", gap)
        if match and not is_operand and self._add_values(match, gap):
            return match.end()
        if not self.values and (match := compile_phrase(_TEXT_NOUN).match(text, offset)):
            self._add_string(list_nouns(gap + match[0])[-2:], gap)
            return match.end()
        is_new = not self.values or search_phrase("(?:^|and |followed by )an? $", gap)
        if is_new and _starts_characters(text, offset):
            self._add_string((), gap)
            end = self._read_predicate(text, offset, "") or text.index(" ", offset) + 1
            if search_phrase(f"(?:a|#1) (?:WORD ){{0,3}}{_ONE_CHARACTER}", gap + text[offset:end]):
                self.facts.append(Fact(f"|{SUBJECT}| = 1", ("string",)))
            return end
        return self._read_predicate(text, offset, gap)

    def _add_string(self, nouns: tuple[str, ...], gap: str) -> None:
        self.values.append(ValueMention(None, (*nouns, "string"), "string"))
        self._discourse.subject = self._discourse.make_subject(self.values)
        self.remainder += gap

    def _add_values(self, match: re.Match[str], gap: str) -> bool:
        """Returns False if `match` only refers to values, or describes the previous one."""
        discourse = self._discourse
        values = value_phrases.parse_values(match, discourse.array_names)
        known_names = {"i", "j", *(x.name for x in (*self.values, *discourse.values) if x.name)}
        last = self.values[-1] if self.values else None
        is_next = not last or search_phrase(_CONJUNCTION, gap)
        if match["bare_names"]:
            if values[0].name in known_names:
                return False
            if last and not last.name and len(values) == 1 and (values[0].count or not last.count):
                self.values[-1] = last._replace(name=values[0].name, count=values[0].count)
                discourse.subject = discourse.make_subject(self.values[-1:])
                self.remainder += gap
                return True
            values = [value._replace(nouns=list_nouns(gap)[-2:]) for value in values]
        if not is_next and match["bare_names"]:
            return False
        if last and not values[0].name and not search_phrase(_SEPARATE_VALUE, gap + match[0]):
            return False
        if not search_phrase(r"^(?:WORD ){0,4}&", match.string[match.end() :]):
            names = [name for name in dict.fromkeys(self._later_names) if name not in known_names]
            values = value_phrases.assign_names(values, names)
        self.values += values
        self.remainder += gap
        discourse.subject = discourse.make_subject(values)
        self.scan_statement(value_phrases.get_adjectives(match))
        return True

    def _read_predicate(self, text: str, offset: int, gap: str) -> int | None:
        for predicate in PREDICATES:
            if match := compile_phrase(predicate.source).match(text, offset):
                rejection = (predicate.source, text, match.end())
                if rejection in self._rejections:
                    return None
                if (end := self._apply_predicate(predicate, match, gap)) is None:
                    self._rejections.add(rejection)
                return end
        return None

    def _apply_predicate(self, predicate: Predicate, match: re.Match[str], gap: str) -> int | None:
        """Returns the offset after the predicate, or None if it has no clear subject."""
        starts = [
            each.end() for each in compile_phrase(_SUBJECT_START).finditer(gap) if each["boundary"]
        ]
        start = starts[-1] if starts else 0
        subject = self._find_subject(gap[start:], match[0])
        if subject is None:
            return None
        subject, end = _read_suffix(subject, match)
        codes = predicate.translate(match, subject)
        if codes is None:
            return None
        if predicate.source == ALPHABET and search_phrase(_IS_CHARACTER, gap[start:] + match[0]):
            codes += [f"|{name}| = 1" for name in subject.names]
        self.facts += self._discourse.record_codes(codes, subject)
        self.remainder += gap[:start]
        return end

    def _find_subject(self, phrase: str, predicate: str) -> Subject | None:
        """A noun is a subject only before a copula: "the heights are", not "the king visits"."""
        has_subject = self.facts or self.values
        if has_subject and not search_phrase(
            "(?:all|each|every|the|these|its|their) |[$&]", phrase
        ):
            phrase = remove_phrase("(?:integers?|numbers?|values?|sequence) ", phrase)
        complement = compile_phrase(COPULA).split(phrase + predicate, maxsplit=1)[-1]
        complement = complement[: max(0, len(complement) - len(predicate))]
        if list_nouns(remove_phrase(_HARMLESS_NOUNS, complement)):
            return None
        if search_phrase(
            r"(?<!consists )(?<!consist )(?<!consisting )of (?:the|a) $|^the $", phrase
        ):
            return None
        return parse_subject(phrase, self._discourse)


def _read_suffix(subject: Subject, match: re.Match[str]) -> tuple[Subject, int]:
    """Applies what follows a predicate, such as "characters". Also returns the offset after it."""
    text, end = match.string, match.end()
    is_before_string = compile_phrase(r"(?:strings?|words?) ").match(text, end)
    if is_before_string or compile_phrase(BEFORE_CHARACTERS).match(text, end):
        return replace(subject, is_string=True), end
    if suffix := compile_phrase(ABSOLUTE_VALUE).match(text, end):
        return replace(subject, is_absolute=True), suffix.end()
    if suffix := compile_phrase(f"{ALL_CASES}|in total ").match(text, end):
        return replace(subject, is_sum=subject.is_sum or "total" in suffix[0]), suffix.end()
    return subject, end


def _starts_characters(text: str, offset: int) -> bool:
    """Whether a phrase such as "at most n lowercase letters" starts at `offset`."""
    count = (
        r"(?:(?:exactly|at most|at least NUM and at most|at least|up to|between NUM and"
        r"|from NUM to) )?NUM "
    )
    return bool(
        compile_phrase(f"(?:{count})?{BEFORE_CHARACTERS}|(?:of|has) length NUM ").match(
            text, offset
        )
    )


def _find_explanation(text: str) -> int:
    """Returns the offset at which the explanation of the first values in `text` starts."""
    matches = (search_phrase(x, text) for x in (value_phrases.VALUE_PHRASE, f"{CHARACTER_NOUN} "))
    start = min((match.end() for match in matches if match), default=len(text))
    marker = compile_phrase(rf'(?!: ["#])(?:{_EXPLANATION_START})').search(text, start)
    return marker.start() if marker else len(text)


def _list_names(text: str) -> list[str]:
    return list(map(strip_indices, compile_phrase("NAME(?= )").findall(text)))
