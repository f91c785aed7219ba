"""The requests about a statement and a spec, and a job whose inputs come from a spec."""

import subprocess
import sys

import pytest

from tests.support.statements import STATEMENT_HTML
from tests.unit.rpc.fake_page import FakePage, describe_package, make_report, send_request

SPEC = "N\nA_1 ... A_N\n1 <= N <= 5\n1 <= A_i <= 9  # guess: small\n"
LIST_MODULES_AFTER_RUN = """
import sys
sys.path[:] = sys.argv[1:]
from tests.unit.rpc.fake_page import FakePage, describe_package, make_report
problem = describe_package({"brute.py": "pass", "gen.py": "pass"})
page = FakePage(dict.fromkeys(["solution", "brute.py"], lambda *_: make_report(stdout="1")))
page.execute_job("start_run", problem=problem, input_text="2\\n1 2\\n")
print(*sys.modules)
"""


def preview_spec(text, lang="en", **samples):
    return send_request("preview_spec", lang, text=text, samples=samples)["result"]


def test_preview_has_valid_inputs_and_the_doubts():
    preview = preview_spec(SPEC, first="1\n9\n")
    assert preview["errors"] == []
    assert preview["doubts"] == [{"line": 4, "kind": "guess", "text": "1 <= A_i <= 9"}]
    assert len(preview["inputs"]) > 1
    for count, *values in (list(map(int, text.split())) for text in preview["inputs"]):
        assert count == len(values) <= 5
        assert set(values) <= set(range(1, 10))


@pytest.mark.parametrize(
    ("text", "sample", "expected_line"),
    [
        (SPEC + "1 <= B\n", "1\n1\n", 5),
        ("N\nM\n1 <= N <= 5\n", "1\n1\n", 2),
        (SPEC, "1\n10\n", 4),
        (SPEC, "2\n1\n", None),
    ],
    ids=["unknown name", "missing bound", "sample out of bounds", "sample too short"],
)
@pytest.mark.parametrize("lang", ["en", "ko"])
def test_preview_reports_one_error_at_its_line(text, sample, expected_line, lang):
    errors = preview_spec(text, lang, first=sample, second=sample)["errors"]
    assert [error["line"] for error in errors] == [expected_line]


def test_preview_does_not_evaluate_assertions(capsys):
    preview = preview_spec(SPEC + "assert print('evaluated')\n", first="1\n1\n")
    assert (preview["hasAssertions"], preview["errors"]) == (True, [])
    assert not capsys.readouterr().out


def test_preview_shortens_a_large_input():
    text = "G_{i,1} ... G_{i,100} for i in 1..100\n1 <= G <= 9\n"
    assert 0 < max(map(len, preview_spec(text)["inputs"])) < 600


def test_converted_html_gives_the_same_statement():
    def read_and_infer(text, *, converts_html):
        summary = send_request("read_statement", text=text, converts_html=converts_html)["result"]
        text = summary.pop("convertedText") or text
        evidence = {"statement_text": text, "samples": [], "sources": [], "comment_lang": "en"}
        return text, summary, send_request("infer_spec", **evidence)["result"]

    text, *results = read_and_infer(STATEMENT_HTML, converts_html=True)
    assert "<" not in text
    assert "\n\n\n" not in text
    assert results == list(read_and_infer(STATEMENT_HTML, converts_html=False)[1:])
    assert results[0]["samples"] == [{"input": "3\n4 9 2\n", "expected": "9\n"}]


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_preload_reports_no_error(lang):
    assert send_request("preload_inference", statement_lang=lang) == {"result": None}


def test_suggested_constraint_rejects_the_input_and_accepts_the_samples():
    spec, samples = SPEC.replace("1 <= A_i", "-9 <= A_i"), {"1.in": "3\n4 9 2\n", "2.in": "?"}
    arguments = {"text": spec, "samples": samples, "input_text": "2\n-5 3\n"}
    suggestions = send_request("suggest_constraints", **arguments)["result"]
    assert suggestions
    for suggestion in suggestions:
        edited = spec + suggestion["code"]
        assert preview_spec(edited, first=samples["1.in"])["errors"] == []
        assert preview_spec(edited, first=arguments["input_text"])["errors"] != []


@pytest.mark.parametrize(
    ("files", "origin", "expected_code", "expected_doubt_count"),
    [
        ({"input.spec": SPEC}, "user", "WA", 0),
        ({"input.spec": SPEC}, "generated", "DIFFERS", 1),
        ({"input.spec": SPEC}, "unconfirmed", "DIFFERS", 1),
        ({"input.spec": SPEC.replace("guess", "confirmed")}, "unconfirmed", "WA", 0),
        ({}, "unconfirmed", "DIFFERS", 0),
        ({"input.spec": SPEC, "gen.py": "print(1)"}, "unconfirmed", "DIFFERS", 0),
        ({"input.spec": SPEC, "gen.py": "print(1)"}, "generated", "WA", 0),
    ],
)
def test_only_a_guessed_input_differs(files, origin, expected_code, expected_doubt_count):
    problem = describe_package({"brute.py": "print(2)", **files})
    page = FakePage(
        {
            "solution": lambda *_: make_report(stdout="1"),
            "brute.py": lambda *_: make_report(stdout="2"),
        }
    )
    arguments = {"problem": problem, "input_text": "1\n1\n", "input_origin": origin}
    judged = page.execute_job("start_run", **arguments)["result"]["judged"]
    assert (judged["code"], len(judged["doubts"])) == (expected_code, expected_doubt_count)
    has_explanation = any("not confirmed" in line for line in judged["verdict"]["details"])
    assert has_explanation == (expected_code == "DIFFERS" and not expected_doubt_count)


@pytest.mark.parametrize(
    ("test_name", "has_several_answers"), [("1-unconfirmed.in", False), ("1.in", True)]
)
def test_failure_without_a_spec_differs_with_a_detail_and_no_doubts(test_name, has_several_answers):
    problem = describe_package({}, has_several_answers=has_several_answers)
    page = FakePage({"solution": lambda *_: make_report(stdout="1")})
    test = {"name": test_name, "input": "5", "expected": "2", "answerName": None}
    page.execute_job("start_tests", problem=problem, tests=[test | {"isGenerated": False}])
    *_, judged = (row["judged"] for step in page.steps for row in step.get("rows", ()))
    assert (judged["code"], judged["doubts"]) == ("DIFFERS", [])
    assert judged["verdict"]["details"]


def test_run_of_a_problem_with_a_generator_imports_no_spec_module():
    result = subprocess.run(
        [sys.executable, "-c", LIST_MODULES_AFTER_RUN, *sys.path],
        capture_output=True,
        text=True,
        check=True,
    )
    modules = result.stdout.split()
    assert "puzzlepad.stress.problem" in modules
    assert [name for name in modules if name.startswith("puzzlepad.spec")] == []
