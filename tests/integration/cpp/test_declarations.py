"""Given its headers, a program compiles in the page if and only if it does under GCC 12."""

import shutil
import subprocess
from typing import NamedTuple

import pytest

from puzzlepad.languages.clang.build_planner import BuildSuccess
from tests.support.native_builds import find_compile_error


class Case(NamedTuple):
    is_valid: bool
    headers: str
    declarations: str
    body: str = ""
    language: str = "cpp"

    @property
    def source(self):
        includes = "".join(f"#include <{header}>\n" for header in self.headers.split())
        directive = "using namespace std;\n" * (self.language == "cpp")
        return f"{includes}{directive}{self.declarations}\nint main() {{ {self.body} }}\n"


CASES = (
    Case(
        True, "iostream", "int y1, y0, j1, queue[9], map[9], count;", "cin >> y1 >> queue[count];"
    ),
    Case(True, "cstdio", "int left, time, index, read, data[2];", "time = left + data[read];"),
    Case(True, "set", "int count, sort; set<int> s;", "count = s.count(sort);"),
    Case(True, "cstdio", "struct S { int left; } s; int left;", "left = s.left;"),
    Case(
        True,
        "cstdio",
        "struct S { int *begin() { return 0; } int *end() { return 0; } };",
        "for (int x : S());",
    ),
    Case(True, "set", "struct S : set<int> { int f() { return count(1); } };"),
    Case(True, "cstdio", "#define SHOW(x) puts(#x)\nint stack;", "SHOW(stack); stack++;"),
    Case(True, "iostream", "typedef tuple<int> T; void f(ofstream &);", "uint x = min(1, 2);"),
    Case(True, "fstream", 'ifstream cin("a"); ofstream cout("b");', "cout << cin.get();"),
    Case(True, "", 'extern "C" int puts(const char *);', 'puts("");'),
    Case(
        True, "bits/stdc++.h", "int strlcpy; void kill(int) {}", "kill(strlcpy); ulong x = M_PIl;"
    ),
    Case(True, "algorithm vector", "vector<int> v;", "ranges::sort(v); max({1, 2, 3});"),
    Case(True, "iostream", "bool tm = true;", "ios::sync_with_stdio(false); tm = 0;"),
    Case(False, "iostream", "map<int, int> m;"),
    Case(False, "iostream", "", "std::vector<int> v;"),
    Case(False, "iostream vector", "vector<int> v;", "sort(v.begin(), v.end());"),
    Case(False, "iostream vector", "vector<int> v;", "v.erase(find(v.begin(), v.end(), 1));"),
    Case(False, "iostream", "", "cout << 2 * sqrt(2);"),
    Case(False, "iostream", "", "cout << INT_MAX;"),
    Case(False, "iostream", "", "cout << max({1, 2, 3});"),
    Case(False, "iostream", "", "stringstream stream;"),
    Case(False, "iostream", "", "memset(0, 0, 0);"),
    Case(False, "cmath", "int y1;"),
    Case(False, "queue", "int queue[9];", "queue[0]++;"),
    Case(False, "bits/stdc++.h", "int pipe;"),
    Case(False, "bits/stdc++.h", "int beta;", "beta++;"),
    Case(
        True, "stdio.h", "int y1, clock; int read() { return getchar(); }", "clock = read();", "c"
    ),
    Case(True, "stdlib.h math.h", "uint exp10, sincos;", "exp10 = sincos;", "c"),
    Case(False, "math.h", "int y1;", "", "c"),
)


def test_page_agrees_with_gcc(toolchain):
    mismatches = {}
    for case in CASES:
        plan = toolchain.build_program(case.source, case.language)
        status = "built" if isinstance(plan, BuildSuccess) else plan.status
        if status != ("built" if case.is_valid else "error"):
            mismatches[case.source] = plan
    assert mismatches == {}


def test_error_names_the_identifier_and_its_line(toolchain):
    plan = toolchain.build_program(Case(False, "iostream", "map<int, int> m;").source)
    assert "uses map, but includes no header" in plan.reason.render("en")
    assert (plan.errors[0]["line"], plan.errors[0]["text"]) == (3, "no template named 'map'")


@pytest.mark.parametrize("body", ["fork();", "gamma(2.0);", "promise<int> p;"])
def test_name_that_only_gcc_provides_is_unsupported(toolchain, body):
    assert toolchain.build_program(Case(True, "bits/stdc++.h", "", body).source).status == (
        "unsupported"
    )


@pytest.mark.slow
def test_expected_values_agree_with_gcc():
    if not shutil.which("g++") or subprocess.getoutput("g++ -dumpversion") != "12":
        pytest.skip("the table of names is that of GCC 12")
    for case in CASES:
        name = f"main.{case.language}"
        flags = ["-fsyntax-only", *["-std=gnu++20"] * (case.language == "cpp")]
        error = find_compile_error(name, {name: case.source}, flags)
        assert (not error) == case.is_valid, case.source + error
