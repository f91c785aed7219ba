"""Adds a statement's facts to a draft, each applied to the variables that it is about."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.codes import (
    NameUse,
    adapt_subscripts,
    is_declaration,
    list_names,
    write_reference,
)
from puzzlepad.spec.inference.draft import Entry, SpecDraft
from puzzlepad.spec.inference.fact_variants import list_variants
from puzzlepad.spec.inference.graph_facts import OPEN_GRAPH, list_graph_codes
from puzzlepad.spec.inference.outline import INPUT_SECTIONS, UNKNOWN_COUNT, Slot
from puzzlepad.spec.inference.readings import SUBJECT, Fact, Reading
from puzzlepad.spec.inference.samples.evidence import Evidence
from puzzlepad.spec.inference.subjects import find_subjects, select_axis
from puzzlepad.spec.model import Variable
from puzzlepad.spec.statement.model import Sentence
from puzzlepad.spec.syntax.declarations import GRAPH
from puzzlepad.spec.syntax.lines import STRING

_SUBJECT = re.compile(rf"{STRING}|\[[^\]]*\]|/[^/ ]*/|({SUBJECT})(_)?")
_POSITIVE_LENGTH = re.compile(r"[1-9] <= \|([^\W_]+)(?:_\w)?\|")
_DECIMAL_LIMIT = re.compile(r"(\w+): up to ([0-9]{1,3}) decimals")
_GUARANTEE = re.compile("guarante|보장", re.IGNORECASE)


class FactApplier:
    def __init__(
        self, draft: SpecDraft, slots: Mapping[str, Slot], readings: Sequence[Reading]
    ) -> None:
        self._draft = draft
        self._slots = slots
        self._readings = readings
        self._unresolved_indices = {i for i, each in enumerate(readings) if not each.is_understood}

    def apply_facts(self) -> list[Sentence]:
        """Returns the sentences that the draft may not express, in the statement's order."""
        facts = [(i, fact) for i, reading in enumerate(self._readings) for fact in reading.facts]
        facts.sort(key=lambda pair: _rank_fact(pair[1]))
        type_count = sum(_rank_fact(fact) == 0 for _, fact in facts)
        self._apply_slot_kinds()
        self._apply_length_kinds()
        self._apply_facts(facts[:type_count])
        self._apply_slot_lengths()
        self._apply_facts(facts[type_count:])
        return [self._readings[index].sentence for index in sorted(self._unresolved_indices)]

    def _apply_facts(self, facts: list[tuple[int, Fact]]) -> None:
        for reading_index, fact in facts:
            if not self._apply_fact(reading_index, fact):
                self._unresolved_indices.add(reading_index)

    @property
    def _variables(self) -> dict[str, Variable]:
        return self._draft.typed_spec.variables

    def _apply_slot_kinds(self) -> None:
        """A string that the layout splits into words and numbers, such as `3 + 4`, keeps both."""
        text_slots = [
            slot
            for name, slot in self._slots.items()
            if self._variables[name].kind == "string" and not slot.count
        ]
        for name, slot in self._slots.items():
            is_integer = self._variables[name].kind == "integer"
            if slot.kind in ("real", "string") and is_integer and slot not in text_slots:
                self._draft.try_entry(Entry(f"{name}: {slot.kind}", self._get_sentence(slot)))

    def _apply_length_kinds(self) -> None:
        """A positive lower bound on `|S|` makes it a string, unless it is said to be a number."""
        for reading in self._readings:
            matches = (_POSITIVE_LENGTH.match(fact.code) for fact in reading.facts)
            for name in (match[1] for match in matches if match):
                slot = self._slots.get(name)
                if slot and not slot.kind and self._variables[name].kind == "integer":
                    self._draft.try_entry(Entry(f"{name}: string", reading.sentence))

    def _apply_slot_lengths(self) -> None:
        """Where a run of values is one string, such as a grid's row, its count is the length."""
        for name, slot in self._slots.items():
            variable = self._variables[name]
            is_word = variable.kind == "string" and not any(x.is_inline for x in variable.loops)
            is_alone = list(self._slots.values()).count(slot) == 1
            if is_word and is_alone and slot.count not in (None, UNKNOWN_COUNT):
                code = f"|{write_reference(variable, self._variables)}| = {slot.count}"
                self._draft.try_entry(Entry(code, self._get_sentence(slot)))

    def _get_sentence(self, slot: Slot) -> Sentence:
        return self._readings[min(slot.reading_indices)].sentence

    def _apply_fact(self, reading_index: int, fact: Fact) -> bool:
        """Returns False if `fact` may restrict the input, and the draft does not have all of it."""
        sentence = self._readings[reading_index].sentence
        is_story = sentence.section not in INPUT_SECTIONS
        is_optional = is_story and not _GUARANTEE.search(sentence.text)
        variables = list(map(self._find_variable, list_names(fact.code)))
        if is_optional and None in variables:
            return True
        entry = Entry(fact.code, sentence, self._find_doubt(fact, sentence, variables))
        if OPEN_GRAPH.fullmatch(fact.code):
            codes = list_graph_codes(fact.code, self._draft.typed_spec, self._slots, reading_index)
            return any(self._try_variants(entry._replace(code=code)) for code in codes)
        if not any(match[1] for match in _SUBJECT.finditer(fact.code)):
            return self._try_codes(entry, adapt_subscripts(fact.code, self._variables))
        subjects = find_subjects(fact, reading_index, self._variables, self._slots, is_story)
        if fact.is_universal:
            subjects = subjects._replace(
                variables=[*filter(self._is_described, subjects.variables)]
            )
        if not subjects.variables:
            return is_optional or fact.is_universal
        if subjects.is_guess:
            subjects = subjects._replace(variables=select_axis(subjects.variables, sentence.text))
            entry = entry._replace(doubt=entry.doubt or Message("infer.guess.subject"))
        return self._try_codes(entry, self._substitute_subjects(fact, subjects.variables))

    def _try_codes(self, entry: Entry, codes: Iterable[str]) -> bool:
        """Tries each of `codes`, even after a failure. Returns whether all were added."""
        results = [self._try_variants(entry._replace(code=code)) for code in codes]
        return all(results)

    def _substitute_subjects(self, fact: Fact, variables: list[Variable]) -> Iterator[str]:
        """Yields one line for each of `variables`, or one for all if they must differ."""
        is_one_line = len(variables) > 1 and len({variable.line for variable in variables}) == 1
        if fact.code == f"{SUBJECT}: distinct" and is_one_line:
            names = ", ".join(variable.name for variable in variables)
            yield f"({names}): distinct" if variables[0].rank else f"{names}: distinct"
            return
        for variable in variables:
            code = fact.code
            if variable.kind != "string":
                slot = self._slots.get(variable.name)
                is_length = slot and "length" in slot.nouns  # Such as a road's, and not a list's.
                code = code.replace(f"|{SUBJECT}|", SUBJECT if is_length else f"count({SUBJECT})")
            reference = write_reference(variable, self._variables)
            yield _substitute_subject(code, variable.name, reference)

    def _is_described(self, variable: Variable) -> bool:
        """If not, a limit on all numbers would hide that the variable's own range is unknown."""
        slot = self._slots.get(variable.name)
        return not slot or self._unresolved_indices.isdisjoint(slot.reading_indices)

    def _find_variable(self, name: NameUse) -> Variable | None:
        texts = (name.spelling, name.text)
        spellings = (*texts, *map(str.upper, texts), *map(str.lower, texts))
        return next((self._variables[each] for each in spellings if each in self._variables), None)

    def _find_doubt(
        self, fact: Fact, sentence: Sentence, variables: list[Variable | None]
    ) -> Message | None:
        for power in sentence.guessed_powers:
            if power in fact.code:
                return Message("infer.guess.power", power=power)
        for variable in filter(None, variables):
            slot = self._slots.get(variable.name)
            if slot and (slot.is_name_guessed or not slot.name):
                return Message("infer.guess.name", name=variable.name)
        return None

    def _try_variants(self, entry: Entry) -> bool:
        if match := _DECIMAL_LIMIT.fullmatch(entry.code):
            entry = self._narrow_decimals(entry, match[1], int(match[2]))
        codes = list_variants(entry.code, self._variables)
        return any(self._draft.try_entry(entry._replace(code=code)) for code in codes)

    def _narrow_decimals(self, entry: Entry, name: str, decimal_count: int) -> Entry:
        """Guesses an exact `decimal_count` if each value of `name` in the samples has that many."""
        variable, spec = self._variables.get(name), self._draft.typed_spec
        if not variable or variable.kind != "real":
            return entry
        column = Evidence(spec, self._draft.read_samples(spec)).get_column(variable)
        if {-value.as_tuple().exponent for value in column} != {decimal_count}:
            return entry
        code = f"{name}: {decimal_count} decimals"
        return entry._replace(code=code, doubt=entry.doubt or Message("guess.form"))


def _rank_fact(fact: Fact) -> int:
    """Kinds come first, since `|S|` depends on them. Graphs and permutations depend on bounds."""
    if GRAPH.fullmatch(fact.code) or "permutation" in fact.code:
        return 3 if re.search(r"\bdirected", fact.code) else 4  # It changes what is parallel.
    return 0 if is_declaration(fact.code) or 'in {"' in fact.code else 1 + fact.is_universal


def _substitute_subject(code: str, name: str, reference: str) -> str:
    """Replaces SUBJECT with `reference`, or with `name` where it means the whole variable."""

    def replace_match(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        is_whole = match[2] or is_declaration(code) or code[: match.start()].endswith("(")
        return name + (match[2] or "") if is_whole else reference

    return _SUBJECT.sub(replace_match, code)
