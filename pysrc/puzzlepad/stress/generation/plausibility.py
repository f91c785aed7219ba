"""Detects input features, such as zeros and duplicates, that a generator rarely produces.

A generator may satisfy a constraint only with high probability: `rand() % 100000` is almost never
0, and ten numbers up to 10^9 almost never repeat. Forced choices make such inputs likely, and a
correct solution may fail on them. With no validator, a forced input may therefore have only the
features that occur in the generator's unforced inputs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, permutations
from typing import Literal

# The kind of feature, and the index of its line or column.
InputFeature = tuple[Literal["zero_size", "zero", "equal_in_line", "equal_in_column"], int]
# The width of a row, and the indices of two of its columns in ascending order.
ColumnPair = tuple[int, int, int]

# All lines from this index on share one feature index.
_FIRST_BODY_INDEX = 2
_MAX_COLUMN_COUNT = 4
# Two columns are unrelated if one's median is this many times the other's in enough samples.
_MIN_UNRELATED_RATIO = 8
_MIN_UNRELATED_SAMPLES = 6
_MAX_MEASURED_ROWS = 40

_INTEGER = re.compile(r"-?\d{1,40}", re.ASCII)
_REAL_ZERO = re.compile(r"(?<!\S)-?0\.0+(?!\S)")


class PlausibilityModel:
    """The features of `samples`, which are inputs that one generator produces by itself."""

    def __init__(self, samples: Collection[str]) -> None:
        self._unrelated_columns = _find_unrelated_columns(samples)
        self._features = {
            feature for text in samples for feature in _find_features(text, self._unrelated_columns)
        }

    def is_plausible(self, text: str) -> bool:
        return _find_features(text, self._unrelated_columns) <= self._features


def _tokenize_lines(lines: Iterable[str]) -> list[list[str]]:
    """Returns the whitespace-separated tokens of each of `lines` that is not blank."""
    return [row for row in map(str.split, lines) if row]


def _find_features(text: str, unrelated_columns: Collection[ColumnPair]) -> set[InputFeature]:
    """Equal values in `unrelated_columns` of one line are not a feature."""
    normalized = _REAL_ZERO.sub("0", text) if "." in text else text
    rows = _tokenize_lines(normalized.split("\n"))
    return find_zero_sizes(text) | set(_find_zeros_and_duplicates(rows, unrelated_columns))


def _find_unrelated_columns(samples: Iterable[str]) -> set[ColumnPair]:
    """Finds the columns whose values have different scales, such as a vertex and a weight.

    A constraint such as `u != v` is between values of one kind, so a tie of these is harmless.
    """
    sample_counts: Counter[int] = Counter()  # By the width of a table.
    gap_counts: Counter[tuple[int, int, int]] = Counter()  # By width, lesser and greater column.
    for text in samples:
        rows = _tokenize_lines(text.split("\n", _MAX_MEASURED_ROWS)[1:-1])
        for width, table in _group_by_width(rows).items():
            if width <= _MAX_COLUMN_COUNT:
                sample_counts[width] += 1
                gap_counts.update((width, *pair) for pair in _find_scale_gaps(table))
    return {
        (width, min(pair), max(pair))
        for (width, *pair), count in gap_counts.items()
        if count >= max(_MIN_UNRELATED_SAMPLES, sample_counts[width] / 2)
    }


def _find_scale_gaps(table: list[list[str]]) -> Iterator[tuple[int, int]]:
    columns = zip(*table, strict=True)
    medians = {
        index: sorted(abs(int(token)) for token in column)[len(column) // 2]
        for index, column in enumerate(columns)
        if all(map(_INTEGER.fullmatch, column))
    }
    for lesser, greater in permutations(medians, 2):
        if medians[greater] >= _MIN_UNRELATED_RATIO * max(1, medians[lesser]):
            yield lesser, greater


def find_zero_sizes(text: str) -> set[InputFeature]:
    """Finds each 0 in the first line, and any later line that is only 0. Blank `text` is a 0."""
    header, _, body = text.lstrip().partition("\n")
    tokens = header.split()[:_MAX_COLUMN_COUNT] or ["0"]
    features: set[InputFeature] = {
        ("zero_size", i) for i, token in enumerate(tokens) if token == "0"
    }
    if "\n0\n" in f"\n{body}" or "\n0 \n" in f"\n{body}":
        features.add(("zero_size", -1))
    return features


def _find_zeros_and_duplicates(
    rows: list[list[str]], unrelated_columns: Collection[ColumnPair]
) -> Iterator[InputFeature]:
    for index, row in enumerate(rows):
        if "0" in row:
            yield "zero", min(index, _FIRST_BODY_INDEX)
        # Sizes in a first line, as in "n m", may be equal in any problem.
        if (index or len(rows) == 1) and _has_related_tie(row, unrelated_columns):
            yield "equal_in_line", min(index, _FIRST_BODY_INDEX)
    for width, table in _group_by_width(rows[1:]).items():
        for index, column in enumerate(zip(*table, strict=True) if len(table) > 1 else ()):
            if len(set(column)) < len(column):
                # A wide row is an array, so a duplicate in one column counts for every column.
                indices = range(_MAX_COLUMN_COUNT) if width > _MAX_COLUMN_COUNT else [index]
                yield from (("equal_in_column", each) for each in indices)


def _has_related_tie(row: list[str], unrelated_columns: Collection[ColumnPair]) -> bool:
    has_tie = len(set(row)) < len(row)
    if not has_tie or len(row) > _MAX_COLUMN_COUNT:
        return has_tie
    return any(
        row[first] == row[second] and (len(row), first, second) not in unrelated_columns
        for first, second in combinations(range(len(row)), 2)
    )


def _group_by_width(rows: list[list[str]]) -> dict[int, list[list[str]]]:
    rows_by_width = defaultdict(list)
    for row in rows:
        rows_by_width[len(row)].append(row)
    return rows_by_width
