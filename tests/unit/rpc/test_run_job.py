"""The Run job, on a puzzle and on a user's package."""

import pytest

import puzzlepad
from puzzlepad.core.messages import LANGUAGES, load_templates
from tests.unit.rpc.fake_page import FakePage, describe_package, describe_puzzle, make_report

QUARTETS_INPUT = "1\n1 A 2 3C no\n"


def judge_report(report, text=QUARTETS_INPUT, puzzle="quartets", lang="en"):
    return FakePage({"solution": lambda *_: report}).run_input(describe_puzzle(puzzle), text, lang)


def make_printer(stdout):
    return lambda *_: make_report(stdout=stdout, has_read_stdin=True)


def test_puzzle_solution_runs_fresh_on_the_canonical_input():
    page = FakePage({"solution": make_printer("yes\n")}, is_warm=True)
    judged = page.run_input(describe_puzzle(), f"```\n{QUARTETS_INPUT.lower()}```")
    [(request, _)] = page.runs
    assert (request["stdin"], request["isFresh"]) == (QUARTETS_INPUT, True)
    assert list(judged) == ["verdict", "code", "input", "run"]
    assert (judged["verdict"]["status"], judged["input"]) == ("accepted", QUARTETS_INPUT)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_known_cause_is_localized_and_an_unknown_one_is_dropped(lang):
    def get_details(cause):
        report = make_report("crashed", cause=cause, detail="{x}", line=7)
        return judge_report(report, lang=lang)["verdict"]["details"]

    for key in load_templates("sandbox", lang):
        if key.startswith("cause."):
            [detail] = get_details(key.removeprefix("cause."))
            assert "7" in detail
    assert get_details("../at_line") == []


def test_failure_notes_an_input_beyond_the_contest_limits():
    judged = judge_report(make_report("crashed"), puzzlepad.generate("quartets", size=1001))
    assert "A judge would not give this input" in judged["verdict"]["details"][0]


@pytest.mark.parametrize(
    ("puzzle", "outcome", "cause", "expected_status", "expected_text"),
    [
        ("quartets", "output_limit_exceeded", "", "error", "more than 16 MB"),
        ("quartets", "output_limit_exceeded", "written_files", "error", "more than 16 MB"),
        ("save-the-world", "output_limit_exceeded", "", "error", "more than 128 MB"),
        ("save-the-world", "output_limit_exceeded", "written_files", "unsupported", "allows 128"),
        ("save-the-world", "unjudged", "", "unsupported", "allows 128 MB"),
    ],
)
def test_long_output_fails_only_beyond_the_contest_limit(
    puzzle, outcome, cause, expected_status, expected_text
):
    report = make_report(outcome, cause=cause)
    verdict = judge_report(report, puzzlepad.generate(puzzle), puzzle)["verdict"]
    assert verdict["status"] == expected_status
    assert expected_text in verdict["reason"]


def test_package_result_marks_the_first_difference_in_utf16_offsets():
    problem = describe_package({"1.in": "1\n", "1.ans": "😀 2\n"})
    judged = FakePage({"solution": make_printer("😀 3\n")}).run_input(problem, " 1 ")
    assert (judged["verdict"]["status"], judged["file"]) == ("wrong", "sol.py")
    assert (judged["expected"], judged["marks"]) == ("😀 2\n", [[3, 4], [3, 4]])


def test_failure_caused_by_a_reused_reference_interpreter_is_not_reported():
    programs = {
        "solution": make_printer("1\n"),
        "brute.py": lambda _, is_fresh: make_report(stdout="1\n" if is_fresh else "2\n"),
    }
    page = FakePage(programs, is_warm=True)
    judged = page.run_input(describe_package({"brute.py": "pass"}), "5\n")
    assert judged["verdict"]["status"] == "accepted"
    assert [request["program"] for request, _ in page.runs].count("solution") == 1


def test_helper_syntax_error_names_the_helper():
    programs = {
        "solution": make_printer("1\n"),
        "brute.py": lambda *_: make_report("crashed", cause="syntax", line=2),
    }
    judged = FakePage(programs).run_input(describe_package({"brute.py": "pass"}), "5\n")
    assert (judged["file"], judged["input"], judged["run"]["line"]) == ("brute.py", None, 2)


def test_input_that_the_validator_rejects_is_an_error():
    rejection = make_report("crashed", cause="exit_status", detail="1", stderr="n is too large\n")
    page = FakePage({"solution": make_printer("1\n"), "validator.py": lambda *_: rejection})
    problem = describe_package({"validator.py": "pass"})
    reply = page.execute_job("start_run", problem=problem, input_text="5\n")
    assert reply["error"]["message"] == "The validator rejects this input. n is too large"
