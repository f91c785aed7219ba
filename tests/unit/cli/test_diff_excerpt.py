"""The excerpt of an output around its first difference."""

import re

import pytest

from puzzlepad.cli.stress.diff_excerpt import excerpt_difference


@pytest.mark.parametrize("before", ["", "1\n\n2\t", "12\r\n" * 500, "345 " * 500, "7\n" * 29])
def test_carets_align_with_token_at_any_offset(before):
    text = before + "HERE" + " 9" * 500 + "\n8" * 500
    lines = list(map(str, excerpt_difference(text, (len(before), len(before) + 4))))
    [(row, carets)] = [(n, re.search(r"\^+", line)) for n, line in enumerate(lines) if "^" in line]
    assert lines[row - 1][carets.start() : carets.end()] == "HERE"
    assert len(lines) < 40
    assert max(map(len, lines)) < 80
