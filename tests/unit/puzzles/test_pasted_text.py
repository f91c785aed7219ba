"""Every puzzle parses text as users paste it, and rejects ambiguous text."""

import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlepad
from puzzlepad import InputError
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles import registry

PUZZLES = registry.list_puzzles()
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}

every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)

PASTE_FORMATS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "    " + text.replace("\n", "  \n    "),
    "no last newline": str.rstrip,
    "one line": lambda text: " ".join(text.split()),
    "a token a line": lambda text: "\n".join(text.split()),
    "lower case": str.lower,
    "upper case": str.upper,
    "commas": lambda text: text.replace(" ", ", "),
    "CSV": lambda text: re.sub(r"(\S+)", r'"\1"', text).replace(" ", ","),
    "bracketed rows": lambda text: re.sub(r"(.+)", r"(\1),", text.replace(" ", ",")),
    "bracketed tokens": lambda text: re.sub(r"(\S+)", r"[\1]", text),
    "Unicode minus": lambda text: text.replace("-", "\u2212"),
    "full width": lambda text: text.translate(FULL_WIDTH).replace(" ", "\u3000"),
    "fence": lambda text: f"```text\n{text}```\n",
    "English title": lambda text: f"Sample Input 1\n{text}",
    "Korean title": lambda text: f"예제 입력 1 복사\n{text}",
    "title on one line": lambda text: f"Sample Input 1\n{' '.join(text.split())}",
    "all at once": lambda text: (
        "\ufeff### 예제 입력 1\r\n\r\n```\r\n"
        + text.lower().replace(" ", ",\u00a0").replace("\n", "\r\n")
        + "```"
    ),
}


def parse_examples(puzzle):
    return [puzzle.parse(puzzle.read_example(name)) for name in puzzle.examples]


def get_longest_example(puzzle):
    return max(map(puzzle.write, parse_examples(puzzle)), key=len)


def get_input_error(puzzle, text):
    with pytest.raises(InputError) as caught:
        puzzlepad.solve(puzzle.name, text)
    return caught.value


@every_puzzle
@pytest.mark.parametrize("paste_format", PASTE_FORMATS)
def test_pasted_text_reads_as_the_clean_text(puzzle, paste_format):
    for problem in parse_examples(puzzle):
        assert puzzle.parse(PASTE_FORMATS[paste_format](puzzle.write(problem))) == problem


@every_puzzle
def test_row_count_mismatch_is_rejected(puzzle):
    lines = get_longest_example(puzzle).splitlines()
    assert get_input_error(puzzle, "\n".join(lines[:-1])).line == len(lines) - 1
    assert get_input_error(puzzle, "\n".join([*lines, lines[-1]])).line == len(lines) + 1
    assert get_input_error(puzzle, "\n".join(lines[1:])).line == 1


@every_puzzle
@pytest.mark.parametrize(
    "corrupt_row",
    [lambda row: row[:-1], lambda row: [*row, "1"], lambda row: [*row[:-1], "?"]],
    ids=["value lost", "value added", "value mistyped"],
)
def test_corrupt_row_is_reported_at_its_line(puzzle, corrupt_row):
    lines = ["Sample Input 1", "", *get_longest_example(puzzle).splitlines()]
    for index in range(3, len(lines))[:15]:
        row = " ".join(corrupt_row(lines[index].split()))
        assert get_input_error(
            puzzle, "\n".join([*lines[:index], row, *lines[index + 1 :]])
        ).line == (index + 1)


@pytest.mark.parametrize(("puzzle", "other"), list(permutations(PUZZLES, 2)), ids=lambda p: p.name)
def test_another_puzzles_input_is_named(puzzle, other):
    assert other.title.render() in get_input_error(puzzle, get_longest_example(other)).render()


@every_puzzle
@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(data=st.data())
def test_any_edit_gives_a_problem_or_an_error_with_a_real_line(puzzle, data):
    text = puzzle.read_example(puzzle.examples[0])
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    insert = data.draw(st.text(max_size=4) | st.text("012 -+,`\n\0AQR", max_size=8))
    edited = text[:start] + insert + text[end:]
    try:
        problem = puzzle.parse(edited)
    except InputError as error:
        line, renderings = error.line, {error.render(lang) for lang in LANGUAGES}
    else:
        assert puzzle.parse(puzzle.write(problem)) == problem
        return
    assert 1 <= line <= len(re.split(r"\r\n?|\n", edited))
    assert len(renderings) == len(LANGUAGES)
