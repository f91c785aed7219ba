"""TokenReader's errors and edge cases, through puzzles with and without letters."""

import pytest

from puzzlepad import InputError
from puzzlepad.core.text import quote_token
from puzzlepad.puzzles import registry
from puzzlepad.puzzles.token_reader import MAX_INPUT_CHARS

POINTS, STATES, ACTIONS = map(registry.find_puzzle, ("save-the-world", "epic-win", "quartets"))


def get_input_error(puzzle, text):
    with pytest.raises(InputError) as caught:
        puzzle.parse(text)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "2\n1\n-2\n3\n4",
        "2\n1 -2 3 4",
        "2 1 -2\n3 4",
        "+2\n01 –2\n+3 4",
        "2\r1 -2\r3 4\r\x1a",
        "[2, [[1, -2], [3, 4]]]",
        "``` 2 1 -2 3 4 ```",
        "```2\n1 -2\n3 4```",
        "Input\n2 1 -2 3 4",
        "## Sample 1\n------\n**Input:**\n~~~c++\n2\n1 -2\n3 4\n~~~",
        "\u202a2\n1\u200b\u3000-2\n3 4\u202c",
        "예제 입력 1 복사\n2\n1 -2\n3 4".encode("cp949").decode(errors="replace"),
    ],
)
def test_unambiguous_layouts_are_parsed(text):
    assert POINTS.parse(text) == ((1, -2), (3, 4))


@pytest.mark.parametrize("count", ["1,000", "1,234"])
def test_a_count_may_have_a_thousands_separator(count):
    rows = int(count.replace(",", ""))
    text = count + "".join(f"\n{row // 100 + 1} {row % 100}" for row in range(rows))
    assert len(POINTS.parse(text)) == rows


@pytest.mark.parametrize("width", range(1, 10))
def test_rows_with_letters_may_be_wrapped_anywhere(width):
    tokens = ["2", "R", "1", "1", "2", "P", "2", "2", "1"]
    lines = [" ".join(tokens[start : start + width]) for start in range(0, 9, width)]
    assert STATES.parse("\n".join(lines)) == STATES.parse(" ".join(tokens))


@pytest.mark.parametrize(
    ("puzzle", "text", "line", "key", "expected_text"),
    [
        (POINTS, "", 1, "input_ends", "the number of heroes"),
        (POINTS, "\n\n0\n", 3, "unexpected", "“0”"),
        (POINTS, "-1\n1 1", 1, "unexpected", "“-1”"),
        (POINTS, "++1\n1 1", 1, "unexpected", "“++1”"),
        (POINTS, "two\n1 2\n3 4", 1, "unexpected", "“two”"),
        (POINTS, "Sample Input 1", 1, "unexpected", "“Sample”"),
        (POINTS, "1 2\n3 4", 1, "no_count", "Add the count"),
        (POINTS, "-1 2\n3 4", 1, "no_count", "Add the count"),
        (POINTS, "1 200\n3 4", 1, "no_count", "Add the count"),
        (POINTS, "Sample Input\n1 2\n3 4", 2, "no_count", "Add the count"),
        (STATES, "R 1 1 2\nP 2 2 1", 1, "no_count", "Add the count"),
        (STATES, "R 1 1 2\n1\nR 1 1 1", 1, "no_count", "Add the count"),
        (POINTS, "3\n1 2\n3 4\n", 3, "too_few", "ends after 2"),
        (POINTS, "1\n", 1, "too_few", "ends after 0"),
        (POINTS, "1\n1 2\n\n3 4\n", 4, "too_many", "“3”"),
        (ACTIONS, "1\n1 Q 1\nSample Output\nyes", 3, "too_many", "“Sample”"),
        (POINTS, "2\n1 2 3\n4", 2, "width", "2 values on this line, but found 3"),
        (POINTS, "3\n1 2\n3\n5 6", 3, "width", "found 1"),
        (POINTS, "3\n1 3 5\n2 4 6", 2, "width", "found 3"),
        (POINTS, "3\n1 0 0\n0 1\n5", 2, "width", "found 3"),
        (POINTS, "2\n1,000 2\n3 4", 2, "width", "found 3"),
        (STATES, "2\nR 1 1 2 2\nP 2 2 1", 2, "width", "4 values on this line, but found 5"),
        (STATES, "2\nR 1 1\nP 2 2 1", 2, "line_ends", "end of the line"),
        (ACTIONS, "2\n1 A 2 1A\n1 Q 1", 2, "line_ends", "end of the line"),
        (STATES, "2\nR 1 1 2\nP 2 2", 3, "input_ends", "end of the input"),
        (STATES, "2\nR 1 1 2\nP 2 3 1", 3, "unexpected", "“3”"),
        (STATES, "```\r\n2\r\n\r\nR 1 1 2\r\nx 2 2 1\r\n```", 5, "unexpected", "“x”"),
        (POINTS, "1\n1.0 2", 2, "unexpected", "“1.0”"),
        (POINTS, "1\n1_0 2", 2, "unexpected", "“1_0”"),
        (POINTS, "1\n1² 2", 2, "unexpected", "“1²”"),
        (POINTS, "1\n\u00ad1 2", 2, "unexpected", "<U+00AD>"),
        (POINTS, "1\n1 " + "9" * 5_000, 2, "unexpected", "9…”"),
        (POINTS, "1\n1\ufffd2", 2, "not_utf8", "UTF-8"),
        (POINTS, "1\n1 2".encode("utf-16").decode(errors="replace"), 1, "not_text", "UTF-16"),
        (POINTS, "2001\n1 2", 1, "past_limit", "2,000 heroes"),
        (POINTS, "9" * 5_000, 1, "past_limit", "2,000 heroes"),
        (POINTS, "900000\n" + "1 2\n" * 900_000, 1, "past_limit", "2,000 heroes"),
        (POINTS, "1\n1 2" + " " * MAX_INPUT_CHARS, 1, "too_long", "2,000,000"),
        (POINTS, " " * MAX_INPUT_CHARS + "1\n1 2", 1, "too_long", "2,000,000"),
    ],
    ids=lambda value: value.name if hasattr(value, "name") else ascii(value)[:30],
)
def test_bad_input_gets_its_line_and_its_cause(puzzle, text, line, key, expected_text):
    error = get_input_error(puzzle, text)
    assert (error.line, error.message.key) == (line, f"reading.{key}")
    assert expected_text in error.render()
    assert error.render("ko").startswith(f"{line}번째 줄")


def test_a_quoted_token_is_short_and_printable():
    assert quote_token("a\x1b[0m") == "“a<U+001B>[0m”"
    assert quote_token("x" * 100) == f"“{'x' * 24}…”"
