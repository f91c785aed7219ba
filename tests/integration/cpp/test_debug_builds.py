"""Debug builds, through the page's requests and its compiler."""

import pytest

from tests.unit.rpc.fake_page import describe_package, send_request

TEMPLATE = r"""#include <bits/stdc++.h>
#ifdef LOCAL
#include "/home/me/cp/debug.h"
#else
#define dbg(x)
#endif
int main() {
#ifndef ONLINE_JUDGE
    std::freopen("C:\\cp\\in.txt", "r", stdin);
    freopen("output.txt", "w", stdout);
    freopen("error.txt", "w", stderr);
    std::ifstream file("input.txt");
    std::cout << file.rdbuf() << MAX_N << ' ';
#endif
    long n;
    std::cin >> n;
    dbg(n);
    std::cout << n;
}
"""
C_PROGRAM = """#include <stdio.h>
int main() {
#if defined LOCAL && defined ONLINE_JUDGE
    int n;
    freopen("/tmp/in", "r", stdin);
    scanf("%d", &n);
    printf("%d %s", n, NAME);
#endif
}
"""
LIBRARY = {"cp/debug.h": '#define dbg(x) std::cerr << #x " = " << x\n'}


def build_source(toolchain, language, source, library, macros):
    """Returns the last reply of `plan_build`."""
    selection = send_request(
        "select_library_headers",
        files={f"main.{language}": source},
        library=library,
        hooks_headers=False,
    )
    settings = {"language": language, "standard": "c++20"}
    settings |= {"has_sanitizers": False, "polls_termination": False}
    request = {"source": source, "headers": selection["result"]["headers"], "settings": settings}
    request |= {"debug_macros": macros, "results": []}
    while "step" in (plan := send_request("plan_build", **request)["result"]):
        toolchain.source, toolchain.notes = source, plan["step"]["notes"]
        toolchain.compiler.send_message(plan["step"])
        request["results"].append(toolchain.compiler.receive_message())
    return plan


@pytest.mark.parametrize(
    ("language", "source", "library", "macros", "expected_streams"),
    [
        ("cpp", TEMPLATE, LIBRARY, {"LOCAL": "1", "MAX_N": "2*5"}, ("7\n10 7", "n = 7")),
        ("cpp", TEMPLATE, {}, None, ("7", "")),
        ("c", C_PROGRAM, {}, {"LOCAL": "1", "ONLINE_JUDGE": "1", "NAME": '"a"'}, ("7 a", "")),
    ],
    ids=["debug", "not_debug", "c"],
)
def test_macros_select_local_code(toolchain, language, source, library, macros, expected_streams):
    plan = build_source(toolchain, language, source, library, macros)
    assert "compileError" not in plan, plan
    problem = describe_package({f"a.{language}": source}, solution=f"a.{language}")
    debug_plan = send_request("plan_debug_run", problem=problem, input_text="7")["result"]
    [run] = toolchain.run_inputs([debug_plan["input"]])
    assert (run.stdout, run.stderr) == expected_streams


@pytest.mark.parametrize("name", ["atcoder/all", "debug.h"])
def test_missing_header_error_says_how_to_add_it(toolchain, name):
    source = f'\n#ifdef LOCAL\n#include "{name}"\n#endif\nint main() {{}}'
    error = build_source(toolchain, "c", source, {}, {"LOCAL": "1"})["compileError"]
    assert error["run"]["line"] == 3
    assert f"includes {name}" in error["verdict"]["reason"]
    assert "My set-up" in error["verdict"]["reason"]
