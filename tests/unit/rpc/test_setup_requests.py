"""The requests of a debug run, and the hook in a library's testlib.h."""

from puzzlepad.languages.clang.widening import widen_types
from tests.unit.rpc.fake_page import describe_package, describe_puzzle, make_report, send_request

TESTLIB = "class random_t {\nunsigned long long seed;\nint next(int n) { return 0; }\n};"


def test_debug_run_gets_a_puzzles_canonical_input():
    text = "Sample Input 1\r\n1\r\n1 a 2 3c NO"
    reply = send_request("plan_debug_run", problem=describe_puzzle(), input_text=text)
    assert reply["result"]["input"]["stdin"] == "1\n1 A 2 3C no\n"
    assert "error" in send_request("plan_debug_run", problem=describe_puzzle(), input_text="x")


def test_debug_run_reports_a_timeout_but_judges_no_output():
    def describe_run(report):
        arguments = {"language": "cpp", "report": report, "time_limit": 2}
        return send_request("describe_debug_run", **arguments)["result"]

    assert not describe_run(make_report(stdout="dp[3] = 7"))["isError"]
    assert describe_run(make_report("timed_out"))["isError"]
    stringified = widen_types("v.size()", is_cpp=True, widens_sizes=True)
    assert describe_run(make_report(stderr=stringified))["stderr"] == "v.size()" != stringified


def test_library_testlib_is_hooked_only_for_a_generators_first_variant():
    source = '#include "testlib.h"\nint main() { rnd.next(5); }'
    problem = describe_package({"gen.cpp": source, "brute.cpp": source})
    plans = send_request("plan_programs", problem=problem, input_text=None)["result"]

    def is_hooked(variant):
        reply = send_request(
            "select_library_headers",
            files={"main.cpp": variant["text"]},
            library={"testlib.h": TESTLIB},
            hooks_headers=variant["hooksHeaders"],
        )
        return reply["result"]["headers"]["testlib.h"] != TESTLIB

    variants = {plan["name"]: plan["variants"] for plan in plans}
    assert list(map(is_hooked, variants["gen.cpp"])) == [True, False]
    assert list(map(is_hooked, variants["brute.cpp"])) == [False]
