"""Finds the kind of each field from its tokens, and scores how well a layout groups them."""

import re
from collections.abc import Sequence
from math import log2
from typing import Literal

from puzzlepad.spec.inference.samples.graph_scores import score_graphs
from puzzlepad.spec.inference.samples.line_forms import is_number
from puzzlepad.spec.inference.samples.matching import Columns, parse_count
from puzzlepad.spec.inference.samples.nodes import Field, Line, Node, Query, walk_nodes
from puzzlepad.spec.reader import INTEGER, REAL

FieldKind = Literal["integer", "real", "string", "text"]

MAX_SCORED_TOKENS = 100  # Of one field.
MIN_BINARY_LENGTH = 8  # From this length on, a number with only the digits 0 and 1 is a string.
MAX_NUMBER_DIGITS = 100
SPREAD_WEIGHT = 0.25
GRID_BONUS = 2.0

_INTEGERS = re.compile(f"(?:(?:{INTEGER.pattern}) )*+")


def list_count_fields(nodes: Sequence[Node]) -> set[Field]:
    counts = (node.count for node, _ in walk_nodes(nodes) if not isinstance(node, Query))
    return {operand for count in counts if count for operand in count.operands}


def classify_fields(nodes: Sequence[Node], columns: Columns) -> dict[Field, FieldKind]:
    lines = [node for node, _ in walk_nodes(nodes) if isinstance(node, Line)]
    kinds = {field: _classify_tokens(tokens) for field, tokens in columns.tokens.items()}
    count_fields = list_count_fields(nodes)
    sizes: list[set[int | None]] = []  # The values of each scalar so far.
    for line in lines:
        if line.has_text:
            kinds[line.head[-1]] = "text"
        for field in line.head:
            tokens = columns.tokens[field][:MAX_SCORED_TOKENS]
            is_alone = len(line.head) == 1 and not line.array and field not in count_fields
            if is_alone and kinds.get(field) == "integer" and _are_digit_strings(tokens, sizes):
                kinds[field] = "string"
            sizes.append(set(map(parse_count, tokens)))
    return kinds


def score_columns(nodes: Sequence[Node], columns: Columns, kinds: dict[Field, FieldKind]) -> float:
    """Returns a cost in bits, which is low if each field has similar tokens."""
    token_count = sum(map(len, columns.tokens.values()))
    cost = spread = 0.0
    for field, all_tokens in columns.tokens.items():
        tokens = all_tokens[:MAX_SCORED_TOKENS]
        if tokens and kinds[field] == "integer":
            spread += _measure_spread(list(map(int, tokens))) * len(all_tokens) / len(tokens)
        elif kinds[field] == "string":
            number_count = sum(map(is_number, tokens))
            cost += 3 * min(number_count, len(tokens) - number_count, 3)
            cost -= GRID_BONUS * _is_grid(tokens, columns)
    cost += SPREAD_WEIGHT * spread * min(1, 20 / token_count)
    return cost - score_graphs(nodes, columns)


def _classify_tokens(tokens: Sequence[str]) -> FieldKind:
    if _INTEGERS.fullmatch(" ".join([*tokens, ""])):
        max_length = max(map(len, tokens), default=0)
        is_binary = max_length >= MIN_BINARY_LENGTH and _are_binary(tokens)
        return "string" if is_binary or max_length > MAX_NUMBER_DIGITS else "integer"
    return "real" if all(map(REAL.fullmatch, tokens)) else "string"


def _are_binary(tokens: Sequence[str]) -> bool:
    """Whether only 0 and 1 occur, and not only in powers of ten."""
    return not any(token.strip("01") for token in tokens) and any("1" in t[1:] for t in tokens)


def _are_digit_strings(tokens: Sequence[str], sizes: Sequence[set[int | None]]) -> bool:
    """Whether the lengths of `tokens` are one of `sizes`, and too regular to be a coincidence."""
    lengths = set(map(len, tokens))
    if lengths not in sizes or any(token.startswith("-") for token in tokens):
        return False
    return max(lengths) + min(len(tokens), 3) + 2 * _are_binary(tokens) >= 6


def _is_grid(strings: Sequence[str], columns: Columns) -> bool:
    """Whether there are several `strings`, and their lengths are the values of some field."""
    lengths = {str(len(string)) for string in strings}
    fields = (tokens for tokens in columns.tokens.values() if 0 < len(tokens) < len(strings))
    return any(set(tokens) == lengths for tokens in fields)


def _measure_spread(values: Sequence[int]) -> float:
    """Returns a cost that is negative if `values` have about the same number of digits."""
    magnitudes = [log2(abs(value) + 1) for value in values]
    center = sorted(magnitudes)[len(magnitudes) // 2]
    return sum(min(abs(each - center), 2.5) for each in magnitudes) - (len(values) - 1)
