"""A spec under construction. It takes only lines that parse and that every sample satisfies."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.codes import is_declaration, merge_graphs
from puzzlepad.spec.model import InputSpec, Values
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.statement.model import Sentence
from puzzlepad.spec.syntax.declarations import GRAPH
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.syntax.python_lines import ASSERTION
from puzzlepad.spec.validation import list_violations

MAX_ATTEMPT_COUNT = 400  # Lines tried for one spec.


class Entry(NamedTuple):
    """One constraint line, and its provenance."""

    code: str
    sentence: Sentence | None = None
    doubt: Message | None = None  # Why it is a guess.
    lower_sentence: Sentence | None = None  # The source of a range's lower side, if it differs.


class SpecDraft:
    def __init__(self, format_lines: list[str], samples: Sequence[str]) -> None:
        self.format_lines = format_lines
        self.entries: list[Entry] = []
        self.typed_spec = parse_spec("\n".join(format_lines))  # With the kinds, but no bounds.
        self._samples = samples
        self._type_codes: list[str] = []  # The entries that set a variable's kind.
        self._values_by_kinds: dict[tuple[tuple[str, bool], ...], list[Values]] = {}
        self._attempt_count = 0

    def build_spec(self) -> InputSpec:
        return self._parse_codes([entry.code for entry in self.entries])

    def get_entry(self, line_number: int) -> Entry | None:
        """Returns the entry at that line of `build_spec`, or None for a format line."""
        index = line_number - len(self.format_lines) - 1
        return self.entries[index] if index >= 0 else None

    def read_samples(self, spec: InputSpec) -> list[Values]:
        """`spec` must have this draft's format. Raises InputError if it cannot read a sample."""
        kinds = _list_kinds(spec)
        if kinds not in self._values_by_kinds:
            self._values_by_kinds[kinds] = [read_input(spec, sample) for sample in self._samples]
        return self._values_by_kinds[kinds]

    def add_kinds(self, codes: list[str]) -> None:
        """Adds, without checking them, the kinds that the samples need in order to be read."""
        self._type_codes += codes
        self.entries += map(Entry, codes)
        self.typed_spec = self._parse_codes(self._type_codes)

    def restore_entries(self, entries: list[Entry]) -> None:
        """Goes back to `entries`. A line that sets a kind stays, since others depend on it."""
        kinds = [x for x in self.entries if x.code in self._type_codes and x not in entries]
        self.entries = entries + kinds

    def add_guess(self, entry: Entry) -> None:
        """Adds a line that was derived from the samples. Only a graph is merged and checked."""
        if GRAPH.fullmatch(entry.code):
            self.try_entry(entry)
        elif all(each.code != entry.code for each in self.entries):
            self.entries.append(entry)

    def try_entry(self, entry: Entry) -> bool:
        """Adds `entry` if it is consistent with the draft and the samples. Returns whether so."""
        if any(each.code == entry.code for each in self.entries):
            return True
        for index, other in enumerate(self.entries):
            if code := merge_graphs(other.code, entry.code):
                return self._try_replacement(index, entry._replace(code=code))
        self._attempt_count += 1
        if self._attempt_count > MAX_ATTEMPT_COUNT or ASSERTION.match(entry.code):
            return False
        # Other bounds matter only to a graph or a permutation, which `0 <= U` makes 0-based.
        needs_bounds = is_declaration(entry.code) or GRAPH.fullmatch(entry.code)
        context = [each.code for each in self.entries] if needs_bounds else self._type_codes
        try:
            spec = self._parse_codes([*context, entry.code])
            sample_values = self.read_samples(spec)
        except InputError:
            return False
        has_new_kinds = _list_kinds(spec) != _list_kinds(self.typed_spec)
        constraints = [each for each in spec.constraints if each.line == len(spec.code_lines)]
        is_one_line = len(spec.code_lines) == len(self.format_lines) + len(context) + 1
        if not is_one_line or spec.variables.keys() != self.typed_spec.variables.keys():
            return False
        if any(any(list_violations(constraints, values)) for values in sample_values):
            return False
        if has_new_kinds:
            self._type_codes.append(entry.code)
            self.typed_spec = spec
        self.entries.append(entry)
        return True

    def _try_replacement(self, index: int, entry: Entry) -> bool:
        original = self.entries.pop(index)
        is_added = self.try_entry(entry._replace(doubt=entry.doubt or original.doubt))
        if not is_added:
            self.entries.insert(index, original)
        return is_added

    def _parse_codes(self, codes: list[str]) -> InputSpec:
        return parse_spec("\n".join(self.format_lines + codes))


def _list_kinds(spec: InputSpec) -> tuple[tuple[str, bool], ...]:
    return tuple((variable.kind, variable.has_spaces) for variable in spec.variables.values())
