"""A report from the page's runners preserves the cause of a run that is not judged."""

import pytest

from puzzlepad.languages.reports import parse_run_report

REPORT = {"stdout": "", "stderr": "", "seconds": 0, "detail": "", "line": None, "fault": ""}


@pytest.mark.parametrize(
    ("cause", "expected_text"), [("", "16 MB"), ("stack_limit", "stack"), ("engine_stack", "stack")]
)
def test_unjudged_run_names_its_limit(cause, expected_text):
    report = REPORT | {"outcome": "unjudged", "cause": cause, "notes": {}, "was_fresh": True}
    run = parse_run_report(report, "cpp", 128 * 2**20)
    assert run.outcome == "unjudged"
    assert expected_text in str(run.cause)
