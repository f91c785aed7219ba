"""The table of calls, the planning of programs, and the lifetime of a job."""

import re

import pytest

from puzzlepad.core.messages import Message
from puzzlepad.rpc.dispatcher import LAZY_HANDLERS, import_handler
from puzzlepad.rpc.puzzle_requests import PUZZLE_HANDLERS
from puzzlepad.rpc.text_interning import TextInterner
from sitegen.toolchain import ROOT
from tests.unit.rpc.fake_page import (
    create_job_id,
    describe_package,
    describe_puzzle,
    make_report,
    send_request,
)

QUARTETS_INPUT = "1\n1 A 2 3C no\n"


def start_run():
    """Returns the job's id, and the reports that finish it."""
    job_id = create_job_id()
    arguments = {"problem": describe_puzzle(), "time_limit": 5, "input_text": QUARTETS_INPUT}
    [request] = send_request("start_run", job_id=job_id, **arguments)["result"]["requests"]
    return job_id, [(request["id"], make_report(stdout="yes"))]


def step_job(job_id, reports):
    return send_request("step_job", job_id=job_id, reports=reports)


def test_typescript_table_and_dispatcher_have_the_same_calls():
    source = (ROOT / "site/backend/rpc.ts").read_text("utf-8")
    assert set(re.findall(r"(?m)^  (\w+): \{\s+(?:/\*.*\s+)?args:", source)) == {
        *PUZZLE_HANDLERS,
        *LAZY_HANDLERS,
    }
    assert all(callable(import_handler(call)) for call in LAZY_HANDLERS)


def test_finished_or_removed_job_is_interrupted_and_other_jobs_continue():
    finished, removed, running = start_run(), start_run(), start_run()
    assert step_job(*finished)["result"]["isDone"]
    for _ in range(2):
        assert send_request("remove_job", job_id=removed[0]) == {"result": None}
    for job in (finished, removed):
        assert step_job(*job)["error"]["message"] == str(Message("sandbox.interrupted"))
    assert step_job(*running)["result"]["judged"]["verdict"]["status"] == "accepted"


def test_invalid_puzzle_input_is_rejected_before_the_build():
    reply = send_request("plan_programs", problem=describe_puzzle(), input_text="1\n1 A 9 3C no\n")
    assert reply["error"]["line"] == 2


def test_puzzle_plan_has_the_contest_output_limit():
    problem = describe_puzzle("save-the-world")
    [plan] = send_request("plan_programs", problem=problem, input_text=None)["result"]
    assert (plan["name"], plan["path"], plan["maxOutputBytes"]) == ("solution", None, 128 * 2**20)


@pytest.mark.parametrize(("test_size", "expected_key"), [(3, "result"), (0, "error")])
def test_planning_a_stress_test_needs_only_the_sizes_of_the_tests(test_size, expected_key):
    problem = describe_package({}, omitted_sizes={"1.in": test_size})
    assert list(send_request("plan_programs", problem=problem, input_text=None)) == [expected_key]


def test_native_reference_has_a_checked_build_with_a_fallback():
    problem = describe_package({"brute.cpp": "int main() {}", "gen.py": "pass"})
    plans = send_request("plan_programs", problem=problem, input_text="1")["result"]
    assert [(plan["path"], plan["fallback"]) for plan in plans] == [
        ("sol.py", None),
        ("brute.cpp", None),
        ("brute.cpp", "brute.cpp"),
    ]


def test_long_text_is_resent_only_after_a_step_without_it():
    interner, long_text = TextInterner(), "1 " * 5000

    def list_sent_texts(*inputs):
        requests = [{"stdin": text, "files": [("input.txt", text)]} for text in inputs]
        return list(interner.intern_step({"requests": requests})["texts"].values())

    assert list_sent_texts(long_text, long_text) == [long_text]
    assert list_sent_texts("2", long_text) == []
    assert list_sent_texts("2") == []
    assert list_sent_texts(long_text) == [long_text]
