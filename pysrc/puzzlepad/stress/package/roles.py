"""The role that a file's path gives it, and the key that pairs a test with its answer."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from puzzlepad.languages import LANGUAGE_BY_SUFFIX

Role = Literal[
    "solution",
    "reference",
    "generator",
    "validator",
    "checker",
    "test",
    "answer",
    "header",
    "spec",
    "statement",
]

# Lower-case prefixes of program names. Within a role, an earlier prefix takes precedence.
PROGRAM_PREFIXES: dict[Role, tuple[str, ...]] = {
    "solution": ("sol", "main"),
    "generator": ("gen", "singlegen"),
    "reference": ("ref", "brute", "correct", "naive", "slow", "ac"),
    "validator": ("validator",),
    "checker": ("checker", "check"),
}
# `ac`, `slow` and `check` also start the names of problems: acowdemia, slowdown, checklist.
AMBIGUOUS_NAME = re.compile(
    r"(?!checker|accepted)(?:ac|slow|check)(?!(?:sol|solution|code|ans|answer|output)[^a-z])[a-z].*"
)
HEADER_SUFFIXES = (".h", ".hpp")
LIBRARY_DIRECTORY = "include"  # Every file in it is a header, such as include/atcoder/all.
SETTINGS_FILE = "puzzlepad.json"
SPEC_SUFFIX = ".spec"
UNCONFIRMED_MARK = "unconfirmed"  # In the name of a test that a spec with doubts generated.
STATEMENT_PREFIX = "statement."
# A statement in one of these formats has no text that can be read.
BINARY_SUFFIXES = (".pdf", ".doc", ".docx", ".hwp", ".png", ".jpg", ".jpeg", ".gif", ".webp")
# Unsupported languages. Such a program is reported as unbuildable, not as having no role.
UNSUPPORTED_SUFFIXES = tuple(
    f".{name}" for name in ["cs", "d", "go", "hs", "js", "kt", "pas", "rb", "scala", "swift", "ts"]
)

# The words that mark a test's two files. `ans` precedes `out`, which may be a program's output.
INPUT_WORDS = ("input", "inp", "in")
_ANSWER_WORDS = ("answer", "ans", "a", "expected", "output", "out")
_WORD = "input|in|answer|ans|expected|output|out"
# Each pattern matches a lower-case file name. Its group `word` marks an input or an answer.
TEST_NAME_PATTERNS = tuple(
    map(
        re.compile,
        (
            r"(?P<head>.*)\.(?P<word>in|inp|ans|out)(?:\.txt)?",  # 1.in, testcase_1.out.txt
            r"(?P<head>\d+)\.(?P<word>a)",  # Polygon's 01.a
            rf"(?P<head>.*[_-])?(?P<word>{_WORD})[_-]?(?P<tail>\d+)\.txt",  # in1.txt, a_input0.txt
            rf"(?P<head>.*\d|test.*|sample.*)[_-](?P<word>{_WORD})\.txt",  # test1_out.txt
            r"(?P<head>test.*)\.txt",
        ),
    )
)
POLYGON_INPUT = re.compile(r".*tests/\d+")  # Matches a lower-case path.
_INPUT_OUTPUT_DIRECTORY = re.compile(rf"(?<![^/])(?:{_WORD})s?/")  # input/1.in with output/1.out


class TestName(NamedTuple):
    """`key` is equal for a test and its answer. Of several answers, the lowest `rank` is used."""

    role: Role
    key: str
    rank: int


def get_role(path: str) -> Role | None:
    """Returns the role of `path`, which is relative and has forward slashes. Case-insensitive."""
    name = get_lower_name(path)
    if name.endswith(HEADER_SUFFIXES) or path.lower().startswith(f"{LIBRARY_DIRECTORY}/"):
        return "header"
    if is_program(name):
        matching = (
            role for role, prefixes in PROGRAM_PREFIXES.items() if name.startswith(prefixes)
        )
        return next(matching, None)
    if name.endswith(SPEC_SUFFIX):
        return "spec"
    if test_name := parse_test_name(path):
        return test_name.role
    return "statement" if name.startswith(STATEMENT_PREFIX) else None


def get_lower_name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def is_unconfirmed_test(path: str) -> bool:
    return UNCONFIRMED_MARK in get_lower_name(path)


def is_program(path: str) -> bool:
    return path.lower().endswith((*LANGUAGE_BY_SUFFIX, *UNSUPPORTED_SUFFIXES))


def has_ambiguous_role(path: str) -> bool:
    """Whether the role of `path` comes only from a prefix that may start an unrelated word."""
    return bool(AMBIGUOUS_NAME.fullmatch(get_lower_name(path)))


@lru_cache(maxsize=2**14)  # The page resolves up to 10,000 test files again for each run.
def parse_test_name(path: str) -> TestName | None:
    directory, slash, name = path.lower().rpartition("/")
    is_polygon_input = POLYGON_INPUT.fullmatch(path.lower())
    parts = next(
        (m.groupdict("") for pattern in TEST_NAME_PATTERNS if (m := pattern.fullmatch(name))), {}
    )
    if not (parts or is_polygon_input):
        return None
    stem = parts.get("head", name) + (f"*{tail}" if (tail := parts.get("tail")) else "")
    key = _INPUT_OUTPUT_DIRECTORY.sub("*/", directory + slash) + stem
    word = parts.get("word", "in")
    if word in INPUT_WORDS:
        return TestName("test", key, 0)
    return TestName("answer", key, _ANSWER_WORDS.index(word))


def get_answer_path(test: str) -> str:
    """Returns the path for a new answer to the input file `test`, in the same naming convention."""
    name = get_lower_name(test)
    match = next(filter(None, (pattern.fullmatch(name) for pattern in TEST_NAME_PATTERNS)), None)
    if not match:
        return f"{test}.a"
    if "word" not in match.groupdict():
        return f"{test.rpartition('.')[0]}.out"
    # Negative offsets from the end of `test`.
    start, end = (index - len(name) for index in match.span("word"))
    word = "output" if match["word"] == "input" else "out"
    return test[:start] + word + test[len(test) + end :]


def is_single_generator(path: str) -> bool:
    """Whether `path` names a generator of one fixed test, which may depend on its own seed."""
    return re.split(r"[/\\]", path)[-1].lower().startswith("singlegen")
