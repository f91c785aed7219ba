"""Verdicts on C and C++ programs in the page.

Compilation dominates the time, so a program holds many cases and its input selects one. Checks that
need no browser are in tests/integration/cpp/.
"""

import re

import pytest
from playwright.sync_api import expect

from puzzlepad.puzzles import registry
from tests.integration.cpp import injected_faults
from tests.support.code_panel import CodePanel
from tests.support.precompiled_headers import share_precompiled_headers

pytestmark = pytest.mark.optimised

SPIN = "for (volatile int spin = 1; spin;);"
CPP_PREAMBLE = "#include <bits/stdc++.h>\nusing namespace std;\n"
COUNT_COMPILATIONS = """window.compilationCount = 0;
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message) {
  if (message.files?.["main.c"]?.includes("// counted")) compilationCount++;
  postMessage.apply(this, arguments);
}"""


class CaseProgram:
    """A solution of SAVE the World that runs one of `bodies`, a mapping of one-line statements.

    The x coordinate of the only hero selects the case. If the case does not return, the program
    prints a valid route.
    """

    def __init__(self, panel, preamble, bodies):
        self.panel, self.names = panel, list(bodies)
        cases = "".join(
            f"case {x}: {{ {body} }} break;\n" for x, body in enumerate(bodies.values(), 1)
        )
        self.source = (
            f'{preamble}int main() {{\nint x;\nscanf("%*d %d %*d", &x);\nswitch (x) {{\n{cases}}}\n'
            "putchar('Z');\nwhile (--x) putchar('A');\n}\n"
        )
        panel.enter_source(self.source)

    def find_line(self, text):
        """Returns the number of the first line that contains `text`, as the editor shows it."""
        return self.source[: self.source.index(text)].count("\n") + 1

    def expect_verdict(self, name, status, text="", line_with=None):
        """Runs the case `name`. The verdict must blame the line that contains `line_with`."""
        self.panel.ui["input"].fill(f"1\n{self.names.index(name) + 1} 1\n")
        expected = (status, line_with and self.find_line(line_with))
        assert (self.panel.run_source(), self.panel.error_line) == expected, (
            f"{name}: {self.panel.debug_text}"
        )
        assert text in self.panel.debug_text


def open_panel(ui, language):
    return CodePanel(ui).open_page("save-the-world", text="1\n15 15\n").select_language(language)


@pytest.fixture
def cpp_panel(ui, host, browser_name):
    with share_precompiled_headers(ui, host, browser_name):
        yield open_panel(ui, "cpp")


@pytest.mark.core
def test_each_fault_is_reported_at_its_line(cpp_panel, browser_name, tmp_path):
    panel, ui = cpp_panel, cpp_panel.ui
    source, cases = injected_faults.build_source()
    # Loaded from a file, since Firefox's `fill` inserts an empty first line.
    (tmp_path / "faults.cpp").write_text(source)
    ui.page.locator("#code-file").set_input_files(tmp_path / "faults.cpp")
    expect(ui["code"]).to_contain_text("sink")
    assert panel.run_source() == "accepted", panel.debug_text
    for name, (text, line) in list(cases.items())[:: 1 if browser_name == "chromium" else 4]:
        ui["input"].fill(text)
        assert panel.run_source() == "error", name
        verdict = panel.verdict_text
        assert re.search(injected_faults.FAULTS[name].pattern, verdict), name
        # WebKit's stack traces have no offsets, so only a check in the user's code has a line.
        if browser_name == "webkit" and "unknown line" in verdict:
            assert panel.error_line is None
        else:
            assert (panel.error_line, f"Line {line}: " in verdict) == (line, True), name
        if name == "global_array":
            assert f"Line {line}: index 1000 is past the end of an array of 1000." in verdict
            assert "The output was right all the same" in verdict
        if name == "missing_return":
            assert "no output to judge" in verdict


def test_cpp_verdicts_have_cause_and_line(cpp_panel):
    bodies = {
        "exit_status": "return 3;",
        "assertion": "assert(cin.peek() == 0);",
        "exception": "vector<int> v; v.at(1) = 2;",
        "output_limit": "for (string line(99999, 'y');;) puts(line.c_str());",
        "missing_file": 'freopen("in.txt", "r", stdin); if (!(cin >> x)) return 0;',
        # As under g++, the buffer of cout is flushed before that of stdout.
        "unsynchronised": 'ios::sync_with_stdio(false); printf("y"); cout << "es"; return 0;',
        "size_overflow": "vector<char> v(99999); if ((end(v) - begin(v)) * 99999 < 2e9) return 0;",
        "isolation": 'if (fopen("/etc/passwd", "r") || getenv("HOME")) return 0;',
    }
    program = CaseProgram(cpp_panel, CPP_PREAMBLE, bodies)
    program.expect_verdict("exit_status", "error", "status 3")
    program.expect_verdict("assertion", "error", "“cin.peek() == 0” failed", line_with="assert(")
    program.expect_verdict("exception", "error", "std::out_of_range", line_with="v.at(")
    program.expect_verdict("output_limit", "error", "more than 128 MB")
    program.expect_verdict("missing_file", "wrong", "freopen on “in.txt”")
    program.expect_verdict("unsynchronised", "wrong", "esy")
    program.expect_verdict("size_overflow", "unsupported", "32 bits")
    program.expect_verdict("isolation", "accepted")

    assert cpp_panel.run_source(CPP_PREAMBLE + "constexpr double PI = acos(-1);") == "unsupported"
    assert "g++ accepts this" in cpp_panel.verdict_text

    # The C++23 header is never shared, so this also tests precompiling one in the browser.
    cpp_panel.page.locator("#code-checks").uncheck()
    cpp_panel.page.locator("#code-standard").select_option("c++23")
    cpp_panel.ui["input"].fill("1\n1 1\n")
    body = 'println("{}", __cplusplus > 202002 ? "Z" : "");'
    assert cpp_panel.run_source(f"{CPP_PREAMBLE}int main() {{ {body} }}") == "accepted", (
        cpp_panel.debug_text
    )


def test_c_diagnostics_timeouts_and_sanitizer_retries(ui):
    panel = open_panel(ui, "c")
    diagnostics = ui.page.locator("#diagnostics")
    assert panel.hunt_source("int main() {\nint n = 1\nreturn n; }") == "error"
    assert (panel.error_line, "Compile error" in panel.verdict_text) == (2, True)
    expect(diagnostics).to_contain_text("expected ';' at end of declaration")
    expect(ui.page.locator(".cm-lintRange-error, .cm-lintPoint-error")).to_have_count(1)

    preamble = """#include <stdio.h>
int grid[2][2], two = 2;
long long recurse(long long n) { return recurse(n + 1) ^ recurse(n + 2); }
int sum_input() { int sum; for (int n; scanf("%d", &n) > 0;) sum ^= n; return sum; }
"""
    bodies = {
        "wrong_answer": "return 0;",
        "correct": "",
        "infinite_recursion": 'printf("%lld", recurse(0));',
        "slow_if_sanitized": f"\n#if __has_feature(address_sanitizer)\n{SPIN}\n#endif\n",
        "infinite_loop": SPIN,
        "note_then_loop": f'freopen("in.txt", "r", stdin); {SPIN}',
        "fault_then_loop": f"grid[1][two] = 1; {SPIN}",
        "harmless_overrun": "grid[0][two] = 1;",
    }
    program = CaseProgram(panel, preamble, bodies)
    program.expect_verdict("wrong_answer", "wrong")
    expect(diagnostics).to_contain_text("'sum' is uninitialized")
    program.expect_verdict("correct", "accepted")
    expect(diagnostics).to_have_count(0)
    program.expect_verdict("infinite_recursion", "error", "The stack overflowed", "recurse(long")

    panel.set_seconds(time_limit=0.5)
    program.expect_verdict("slow_if_sanitized", "accepted", "ran without the checks")
    program.expect_verdict("infinite_loop", "timeout")
    # A run that times out sends no report, so its note must have been sent earlier.
    program.expect_verdict("note_then_loop", "timeout", "freopen on “in.txt”")
    program.expect_verdict("fault_then_loop", "error", line_with="grid[1][two]")

    panel.set_seconds(time_limit=60)
    program.expect_verdict("harmless_overrun", "error", line_with="grid[0][two]")
    ui.page.locator("#code-checks").uncheck()
    expect(ui["verdict"]).to_have_attribute("data-stale", "true")
    assert panel.run_source() == "accepted"


def test_deep_recursion_switches_stacks(cpp_panel):
    preamble = """#include <cstdio>
int parent[1000001];
long long recurse(int n) { return n ? recurse(n - 1) * 3 % (n + 7) : 1; }
double sum_path(int node, long long weight) {
    if (!node) return parent[parent[0]];
    double above = sum_path(parent[node], weight);
    parent[node] = 0;
    return above + weight;
}
int is_sum_right(int last_index) {
    for (int node = 1; node <= 1000000; node++) parent[node] = node - 1;
    parent[0] = last_index;
    return sum_path(1000000, 3) == 3e6;
}
"""
    bodies = {
        "million_calls": "if (!is_sum_right(0)) return 0;",
        "fault_at_depth": "if (!is_sum_right(2000000)) return 0;",
        "finite_but_too_deep": 'printf("%lld", recurse(9000000));',
    }
    program = CaseProgram(cpp_panel, preamble, bodies)
    program.expect_verdict("million_calls", "accepted")
    program.expect_verdict("fault_at_depth", "error", line_with="parent[parent[0]]")
    program.expect_verdict("finite_but_too_deep", "unsupported", "needs more stack", "recurse(int")


def test_hunt_shrinks_failure_with_one_compilation(ui):
    ui.page.add_init_script(COUNT_COMPILATIONS)
    panel = CodePanel(ui).open_page("save-the-world", text=None).select_language("c")
    assert panel.hunt_source() == "wrong", panel.debug_text
    assert ui["input"].input_value().count("\n") <= 5

    starter = registry.find_puzzle("save-the-world").read_starter(".c")
    source = "// counted\nint row[1];\n" + starter.replace(
        "while (n--)", "row[n - 1] = 1;\nwhile (n--)"
    )
    expected_line = source.partition("row[n")[0].count("\n") + 1
    assert (panel.hunt_source(source), panel.error_line) == ("error", expected_line)
    assert ui["input"].input_value().startswith("2\n")
    assert ui.page.evaluate("compilationCount") == 1
