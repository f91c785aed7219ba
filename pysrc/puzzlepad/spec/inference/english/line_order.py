"""Relates each mention of a line to the earlier ones."""

import re

from puzzlepad.spec.inference.english.lines import CASE, LineReference
from puzzlepad.spec.inference.english.tokens import search_phrase
from puzzlepad.spec.inference.english.vocabulary import list_nouns
from puzzlepad.spec.inference.readings import BlockMention, LineMention, Mention, ValueMention


class LineOrder:
    """Appends to `lines` each line that has been described, with its elaborations merged."""

    def __init__(self, lines: list[LineMention]) -> None:
        self._lines = lines
        self._is_in_case = False
        # From "consists of 3 lines", which are rows only if "each line" follows.
        self._announced_count: str | None = None

    def add_line(self, line: LineMention, reference: LineReference) -> list[Mention]:
        """Returns the mentions for `line`, which has the values of `reference`."""
        case_count = re.escape(self._find_case_count() or "?")
        spans_cases = re.fullmatch(rf"[2-9]\*?{case_count}", line.row_count or "")
        describes_cases = not line.values and bool(
            spans_cases or search_phrase(f"{CASE} ", reference.text)
        )
        is_stated = describes_cases or self._is_case_owner(reference.owner)
        mentions = self._enter_case(line, is_stated=is_stated)
        if mentions and line.row_count == self._find_case_count():
            line = line._replace(row_count=None)
        is_ordinal = line.line_number or " and " in reference.phrase
        if not line.values and is_ordinal and search_phrase("^contains? ", reference.text):
            line = line._replace(values=(ValueMention(None, list_nouns(reference.text)),))
        if not line.values and line.row_count and (line.row_count.isdigit() or not self._lines):
            self._announced_count = line.row_count
        elif not self._is_redundant(line, reference, describes_cases=describes_cases):
            if self._is_in_case or any(value.name for value in line.values):
                line = line._replace(line_number=None)
            mentions.append(self._merge_line(line))
        return mentions

    def copy_counts(self, line: LineMention) -> LineMention | None:
        """Returns `line` in the previous line's format, or None if their values do not match."""
        models = self._lines[-1].values if self._lines else ()
        values = line.values or (ValueMention(None),) * len(models)
        if not models or len(values) != len(models):
            return None
        pairs = zip(values, models, strict=True)
        return line._replace(
            values=tuple(x._replace(kind=y.kind, count=x.count or y.count) for x, y in pairs)
        )

    def _is_case_owner(self, owner: str) -> bool:
        """Whether `owner` is a test case, or a query that the only value so far counts."""
        values = [value for line in self._lines for value in line.values]
        is_counted = len(values) == len(self._lines) == 1 and set(list_nouns(owner)) & set(
            values[0].counted_nouns
        )
        return bool(is_counted or search_phrase(f"^(?:each|every) |{CASE} ", owner))

    def _enter_case(self, line: LineMention, *, is_stated: bool) -> list[Mention]:
        """Returns a BlockMention if `line` is the first of a test case."""
        if self._is_in_case or not self._lines:
            return []
        count = self._find_case_count()
        first_values = self._lines[0].values
        is_implied = count and (line.row_count == count or len(first_values) == 1)
        if not is_stated and not is_implied:
            return []
        self._is_in_case = True
        if not self._lines[-1].values:
            self._lines.pop()
        if not count and len(self._lines) == len(first_values) == 1:
            count = first_values[0].name
        return [BlockMention("count", count)]

    def _is_redundant(
        self, line: LineMention, reference: LineReference, *, describes_cases: bool
    ) -> bool:
        if not line.values:
            return describes_cases or not line.row_count
        is_vague = all(not x.name and x.count in (None, "?") and not x.kind for x in line.values)
        if is_vague and "input " in reference.phrase and "line" not in reference.phrase:
            return True  # "The input contains the numbers on the lock."
        first_count = self._lines[0].row_count or "" if self._lines else ""
        is_described = line.line_number and first_count.isdigit() and len(first_count) < 3
        return bool(is_described and (line.line_number or 0) <= int(first_count))

    def _merge_line(self, line: LineMention) -> LineMention:
        previous = self._lines[-1] if self._lines else None
        announced_count, self._announced_count = self._announced_count, None
        if previous and not previous.values and line.row_count == previous.row_count:
            line = line._replace(is_elaboration=True)
        if line.is_elaboration and announced_count:
            line = line._replace(row_count=announced_count, is_elaboration=False)
        elif line.is_elaboration and previous:
            if previous.row_count or not all(value.name for value in previous.values):
                self._lines[-1] = previous._replace(values=line.values or previous.values)
                return line
            is_case_line = self._is_in_case and len(self._lines) == 1
            row_count = line.row_count or (None if is_case_line else "?")
            line = line._replace(row_count=row_count, is_elaboration=False)
        self._lines.append(line)
        return line

    def _find_case_count(self) -> str | None:
        values = (value for line in self._lines[:1] for value in line.values)
        return next((value.name for value in values if "case" in value.counted_nouns), None)
