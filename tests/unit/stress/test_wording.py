"""The wording of a wrong answer, of an input's size, and of a summary and its details."""

from random import Random

import pytest

from puzzlepad.core.judgements import judge_unfinished_run
from puzzlepad.core.runs import Run
from puzzlepad.stress.input_shape import describe_input_size
from puzzlepad.stress.judging.comparison import compare_outputs
from puzzlepad.stress.package.model import ComparisonOptions
from tests.support.fuzzing import SCALE
from tests.support.stressing import run_stress_test

LONG_LINE = " ".join(map(str, range(1, 41)))
ARRAY_CASES = "3\n2\n7 8\n1\n9\n3\n4 5 6\n"


def get_reason(output, expected, text="", tolerance=0.0):
    reason = compare_outputs(output, expected, ComparisonOptions(tolerance), text).reason
    assert reason.render("ko")
    return str(reason)


@pytest.mark.parametrize(
    ("output", "expected", "reason"),
    [
        ("NO\nNO\nNO\n", "NO\nNO\nYES\n", "Line 3: expected YES, found NO."),
        ("\r\n1\r\n-2.5\r\n", "1\n2.5", "Line 3: expected 2.5, found -2.5."),
        ("1 2 4", "1 2 3", "Line 1: expected “1 2 3”, found “1 2 4”."),
        ("1\n5\n3", "1 2 3", "Line 2: expected 2, found 5."),
        ("1 5 3", "1\n2\n3", "Line 1, value 2: expected 2, found 5."),
        ("5 2 3", "1\n2\n3", "Line 1, value 1: expected 1, found 5."),
        ("1 2\n4", "1 2 3\n4", "Line 1: expected “1 2 3”, found “1 2”."),
        ("1 2 3\n4", "1 2\n4", "Line 1: expected “1 2”, found “1 2 3”."),
        ("[1,2]", "1 2", "Line 1: expected 1, found “[1,2]”."),
        ("a\x1b", "a", "Line 1: expected a, found “a<U+001B>”."),
        (LONG_LINE.replace("37", "0"), LONG_LINE, "Line 1, value 37: expected 37, found 0."),
        ("\n", "YES", "Line 1: expected YES, but the output is empty."),
        ("1\n2\n", "1\n2\n3 4\n", "Line 3: expected “3 4”, found the end of the output."),
        ("1\n2\n3\n", "1\n2\n", "Line 3: expected the end of the output, found 3."),
        ("0\n", "", "Line 1: expected the end of the output, found 0."),
        (
            LONG_LINE,
            f"{LONG_LINE} 41",
            "Line 1, value 41: expected 41, found the end of the output.",
        ),
        (
            f"{LONG_LINE}\n0",
            f"{LONG_LINE} 41\n0",
            "Line 1, value 41: expected 41, found the end of the line.",
        ),
        (
            f"{LONG_LINE} 41\n0",
            f"{LONG_LINE}\n0",
            "Line 1, value 41: expected the end of the line, found 41.",
        ),
        (
            "a" * 99 + "c",
            "a" * 99 + "b",
            "Line 1, character 100: expected “…aaaaaaaab”, found “…aaaaaaaac”.",
        ),
    ],
)
def test_wrong_answer_names_the_line_and_both_values(output, expected, reason):
    assert get_reason(output, expected) == reason


def test_difference_within_the_tolerance_is_not_shown():
    assert get_reason("0.51 7", "0.5 8", tolerance=0.1) == "Line 1, value 2: expected 8, found 7."


def test_reason_never_shows_two_equal_excerpts():
    rng = Random(0)
    for _ in range(3000):
        output, expected = ("".join(rng.choices("12 \n", k=rng.randrange(9))) for _ in range(2))
        judgement = compare_outputs(output, expected, ComparisonOptions())
        if output.split() != expected.split():
            assert judgement.reason.args["found"] != judgement.reason.args["expected"]
            assert str(judgement.reason).startswith("Line ")
            assert not str(judgement.reason).startswith("Line 0")


@pytest.mark.parametrize(
    ("text", "output", "expected", "location"),
    [
        (ARRAY_CASES, "1\n2\n0\n", "1\n2\n3\n", "Test case 3, line 3"),
        (ARRAY_CASES, "1\n", "1\n2\n3\n", "Test case 2, line 2"),
        ("2\n3 2\n1 2\n2 3\n2 1\n1 2\n", "1\n\n0\n", "1\n\n2\n", "Test case 2, line 3"),
        ("", "Case #1:\n1\nCase #2:\n0\n", "Case #1:\n1\nCase #2:\n2\n", "Test case 2, line 4"),
        ("", "#1 5\n#2 0\n", "#1 5\n#2 6\n", "Test case 2, line 2"),
        (ARRAY_CASES, "1\n2\n3\n4\n", "1\n2\n3\n", "Line 4"),
        (ARRAY_CASES, "1\n2\n0\n4\n", "1\n2\n3\n4\n", "Line 3"),
        ("3\n30\n10\n20\n", "10\n30\n20\n", "10\n20\n30\n", "Line 2"),  # A list to sort.
        ("3\n1 2 3\n", "1\n0\n3\n", "1\n2\n3\n", "Line 2"),
        ("2\n5 6\n7 8\n5 6\n7 8\n", "1 2\n3 0\n", "1 2\n3 4\n", "Line 2"),  # Two matrices.
        ("2\n1 1\n1 2\n1 1\n2 1\n", "1 2\n3 0\n", "1 2\n3 4\n", "Line 2"),
        ("2\n3\n1 2 3\n1 2\n7\n", "1\n0\n", "1\n2\n", "Line 2"),  # The formats differ.
        ("1\n1\n5\n", "Case #1: 0\n", "Case #1: 5\n", "Line 1"),
        ("", "#4 5\n#9 0\n", "#4 5\n#9 6\n", "Line 2"),
    ],
)
def test_case_is_named_only_with_evidence(text, output, expected, location):
    assert get_reason(output, expected, text).partition(":")[0] == location


def make_rows(rng, row_count, width):
    """Returns rows of the small values that shrinking leaves, which resemble counts."""
    return [" ".join(rng.choices("123", k=width)) for _ in range(row_count)]


@pytest.mark.parametrize(
    "make_sections",
    [
        lambda rng, n: make_rows(rng, 1, n),
        lambda rng, n: make_rows(rng, 2, n),
        lambda rng, n: make_rows(rng, n, 2),
        lambda rng, n: make_rows(rng, n - 1, 2),
        lambda rng, n: make_rows(rng, 1, n) + make_rows(rng, n - 1, 2),
    ],
    ids=["array", "two arrays", "points", "tree", "tree with values"],
)
def test_queries_are_not_called_test_cases(make_sections):
    rng = Random(0)
    for _ in range(30 * SCALE):
        n, query_count = rng.randint(2, 4), rng.randint(1, 4)
        queries = make_rows(rng, query_count, rng.randint(1, 3))
        text = "\n".join([str(n), *make_sections(rng, n), str(query_count), *queries])
        assert get_reason("0\n" * query_count, "1\n" * query_count, text).startswith("Line 1:")
        assert str(describe_input_size(text)) in (f"n = {n}", f"{len(text.split())} numbers")


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("199093\n" + "7 " * 199_093, "n = 199,093"),
        ("3 10\n4 5 6\n", "n = 3"),
        ("3 2\n4 5 6\n1 2\n1 3\n", "n = 3"),
        ("3\n4 5 6\n1\n1 2\n", "n = 3"),
        ("4\nabca\n", "n = 4"),
        ("2 3\n.#.\n##.\n", "n = 2"),
        ("4\n1 2\n2 3\n2 4\n", "n = 4"),
        ("5 2\n1 2 70\n2 5 9\n", "n = 5"),
        ("1\n3\n4 5 6\n", "n = 3"),
        (ARRAY_CASES, "3 test cases"),
        ("3 4\n", "2 numbers"),
        ("3\n250\n", "2 numbers"),
        ("1000000\n", "1 number"),
        ("abacaba\n", "7 characters"),
        ("push 1\npop\n", "2 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_size_is_n_only_if_the_input_starts_with_it(text, size):
    assert str(describe_input_size(text)) == size


def test_wrong_answer_names_its_fixed_test():
    result = run_stress_test({"sol.py": "print(input())", "big.in": "3\n", "big.ans": "4\n"})
    assert (
        str(result.failure.judgement.reason) == "Test big.in failed. Line 1: expected 4, found 3."
    )


def test_summary_has_the_warnings_and_details_have_the_method():
    files = {
        "gen.py": "from random import *\nn = randint(1, 9)\nprint(n)\n"
        "print(*(randint(1, 99) for _ in range(n)))",
        "ref.py": "print(input())",
        "sol.py": "print(min(2, int(input())))",
    }
    result = run_stress_test(files)
    assert [message.key for message in result.summary] == ["stress.forced_choices"]
    assert {"hunt.found", "stress.shrink_methods", "stress.needs_validator"} <= {
        message.key for message in result.details
    }


def test_memory_verdict_names_the_limit():
    judgement = judge_unfinished_run(Run("out_of_memory", memory_limit_bytes=2**30), 1, 0)
    assert str(judgement.reason) == "The program exceeded the memory limit of 1,024 MB."
