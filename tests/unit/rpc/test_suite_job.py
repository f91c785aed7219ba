"""The job that judges a list of tests, on a user's package and on a puzzle."""

import json
from random import Random

import pytest

import puzzlepad
from puzzlepad.rpc.suite_rows import MAX_EXCERPT_LENGTH, extract_excerpt
from tests.unit.rpc.fake_page import (
    FakePage,
    describe_package,
    describe_puzzle,
    make_report,
    send_request,
)


def echo_input(stdin, _is_fresh):
    return make_report(stdout=stdin, has_read_stdin=True, memory_bytes=2**20)


def list_codes(rows):
    return [row["judged"]["code"] for row in rows]


def slice_utf16(text, span):
    units = text.encode("utf-16-le", "surrogatepass")
    return units[2 * span[0] : 2 * span[1]].decode("utf-16-le", "surrogatepass")


def test_every_test_gets_its_own_verdict():
    def run_solution(stdin, is_fresh):
        word = stdin.strip()
        is_outcome = word in ("crashed", "timed_out", "out_of_memory")
        return make_report(word) if is_outcome else echo_input(stdin, is_fresh)

    tests = [("crashed", ""), ("1", "2"), ("timed_out", ""), ("out_of_memory", ""), ("3\r\n", "3")]
    rows = FakePage({"solution": run_solution}).run_tests(describe_package({}), *tests, ("4", None))
    assert list_codes(rows) == ["RE", "WA", "TLE", "MLE", "AC", None]
    assert all(row["isConfirmed"] for row in rows)
    assert rows[1]["judged"]["marks"] == [[0, 1], [0, 1]]
    assert rows[4]["judged"]["run"]["memory_bytes"] == 2**20


def test_all_failures_are_sent_before_a_second_interpreter_starts():
    page = FakePage({"solution": echo_input})
    rows = page.run_tests(describe_package({}), *[(str(number), "x") for number in range(10)])
    first_confirmation = next(
        index
        for index, step in enumerate(page.steps)
        if any(request["isFresh"] for request in step["requests"])
    )
    early_rows = [row for step in page.steps[: first_confirmation + 1] for row in step["rows"]]
    assert list_codes(early_rows) == ["WA"] * 10
    assert [row["isConfirmed"] for row in early_rows] == [True] + [False] * 9
    assert all(row["isConfirmed"] for row in rows)


def test_failure_caused_by_an_earlier_run_is_replaced_by_a_pass():
    page = FakePage({"solution": lambda _, is_fresh: make_report(stdout=str(int(is_fresh)))})
    rows = page.run_tests(describe_package({}), ("a", "1"), ("b", "1"))
    assert list_codes(rows) == ["AC", "AC"]


def test_invalid_input_and_reference_crash_are_their_own_rows():
    rejection = make_report("crashed", cause="exit_status", detail="1", stderr="n is negative\n")
    programs = {
        "solution": echo_input,
        "validator.py": lambda stdin, _: rejection if "-" in stdin else make_report(),
        "brute.py": lambda stdin, _: rejection if "0" in stdin else echo_input(stdin, False),
    }
    problem = describe_package({"validator.py": "pass", "brute.py": "pass"})
    rows = FakePage(programs).run_tests(problem, ("-1", None), ("0", None), ("1", None))
    assert list_codes(rows) == ["ERROR", "ERROR", "AC"]
    assert [row["hasRun"] for row in rows] == [False, False, True]
    assert "n is negative" in rows[0]["judged"]["verdict"]["reason"]
    assert rows[1]["judged"]["file"] == "brute.py"
    assert rows[2]["judged"]["expected"] == "1\n"


def test_syntax_error_ends_the_job_once():
    page = FakePage({"solution": lambda *_: make_report("crashed", cause="syntax", line=3)})
    assert page.run_tests(describe_package({}), ("1", "1"), ("2", "2")) == [None, None]
    assert [judged["run"]["line"] for judged in page.failures] == [3]


def test_slow_reference_is_not_run_on_every_long_test():
    page = FakePage({"solution": echo_input, "brute.py": lambda *_: make_report("timed_out")})
    texts = [f"{digit} " * 10_000 for digit in range(6)]
    problem = describe_package({"brute.py": "pass"})
    assert list_codes(page.run_tests(problem, *zip(texts, texts, strict=True))) == ["AC"] * 6
    assert [request["program"] for request, _ in page.runs].count("brute.py") == 1


def test_row_of_a_long_output_is_an_excerpt_around_the_difference():
    prefix = "😀 1\n" * 50_000
    tests = (f"{prefix}found\n{prefix}", f"{prefix}expected\n{prefix}")
    [row] = FakePage({"solution": echo_input}).run_tests(describe_package({}), tests)
    judged = row["judged"]
    assert len(json.dumps(row, ensure_ascii=False)) < 3 * MAX_EXCERPT_LENGTH
    assert not row["isComplete"]
    assert slice_utf16(judged["run"]["stdout"], judged["marks"][0]) == "found"
    assert slice_utf16(judged["expected"], judged["marks"][1]) == "expected"
    assert slice_utf16(tests[1], row["expectedMark"]) == "expected"


def test_excerpt_preserves_the_start_of_any_span():
    random = Random(1)
    for _ in range(100):
        text = "".join(random.choices("abc\n", k=random.randrange(1, 3 * MAX_EXCERPT_LENGTH)))
        start = random.randrange(len(text) + 1)
        end = random.randint(start, len(text))
        excerpt, (new_start, new_end) = extract_excerpt(text, (start, end))
        assert excerpt.strip("…") in text
        assert text[start:end].startswith(excerpt[new_start:new_end])
        assert new_end - new_start >= min(end - start, MAX_EXCERPT_LENGTH // 2)


@pytest.mark.parametrize(
    ("name", "has_other_answers"),
    [("quartets", False), ("epic-win", True), ("save-the-world", True)],
)
def test_puzzle_row_has_the_solver_output_and_marks_only_a_unique_one(name, has_other_answers):
    text = puzzlepad.generate(name)
    page = FakePage({"solution": lambda *_: make_report(stdout="?")})
    invalid_row, row = page.run_tests(describe_puzzle(name), ("1\n? ?", None), (text, None))
    assert list_codes([invalid_row, row]) == ["ERROR", "WA"]
    assert invalid_row["judged"]["verdict"]["reason"].startswith("Line 2: ")
    assert row["judged"]["expected"] == puzzlepad.solve(name, text)
    assert row["judged"]["hasOtherAnswers"] == has_other_answers
    assert (row["judged"]["marks"] is None) == has_other_answers


def test_list_needs_no_generator_build():
    problem = describe_package({"gen.py": "pass"})
    reply = send_request("plan_programs", problem=problem, input_text=None, is_test_list=True)
    assert [plan["path"] for plan in reply["result"]] == ["sol.py"]


def test_tests_with_the_same_input_are_each_judged_by_their_own_answer():
    tests = [("1", "1"), ("1\n", "2"), ("1", None), ("1", "1")]
    rows = FakePage({"solution": echo_input}).run_tests(describe_package({}), *tests)
    assert list_codes(rows) == ["AC", "WA", None, "AC"]


def test_blank_reference_output_requests_no_generator_run():
    page = FakePage({"solution": echo_input, "brute.py": lambda *_: make_report()})
    problem = describe_package({"brute.py": "pass", "gen.py": "pass"})
    [row] = page.run_tests(problem, ("1", None))
    assert row["judged"]["file"] == page.run_input(problem, "1")["file"] == "brute.py"
