"""Where the page differs from 64-bit Linux, a run gets Linux's result or is not judged."""

import shutil
import subprocess

import pytest

from tests.support.native_builds import compile_native

HEADERS = {
    "c": "#include <stddef.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
    "cpp": "#include <bits/stdc++.h>\nusing namespace std;\n"
    "template <size_t N> int get_width(bitset<N>) { return N; }\n",
}
# A statement, and what it prints under GCC on 64-bit Linux. `empty` is "".
COMMON_OUTPUTS = {
    'size_t big = 1ULL << 40; printf("%zu", big);': "1099511627776",
    'printf("%zu %d", ~(size_t)0, (int)sizeof(size_t));': "18446744073709551615 8",
    'size_t h = 7; for (int i = 0; i < 9; i++) h = h * 131 + i; printf("%zu", h);': (
        "5745292573616518889"
    ),
    'long long last = strlen(empty) - 1; printf("%lld", last);': "-1",
    'ptrdiff_t d = 100000; printf("%td", d * d);': "10000000000",
    'char s[30]; sprintf(s, "%zu %lu", sizeof s, strlen(empty)); fprintf(stdout, "%s", s);': "30 0",
    'printf("%d", system("pause"));': "32512",
    'long long x = 0; sscanf("-1", "%I64d", &x); printf("%lld %%I64d", x);': "4294967295 %I64d",
    'printf("%I64d %d", (1LL << 32) + 5, 6);': " " * 63 + "5 6",
}
OUTPUTS = {
    "c": COMMON_OUTPUTS,
    "cpp": COMMON_OUTPUTS
    | {
        "cout << ~size_t(0) << get_width(bitset<3>());": "184467440737095516153",
        "string::size_type at = string().find('a'); cout << at << (at == string::npos);": (
            "184467440737095516151"
        ),
        "unsigned at = string().find('a'); cout << (at == string::npos);": "0",
        "vector<int>::size_type big = 1ULL << 40; cout << big;": "1099511627776",
        "cout << hash<long long>()(1LL << 40);": "1099511627776",
        'hash<string> hasher; cout << hasher("eleven char");': "15482521558434467034",
    },
}


def create_source(language, bodies):
    branches = "".join(f"case {index}: {{ {body} break; }}\n" for index, body in enumerate(bodies))
    preamble = "int main(int argc, char **argv) {\nchar *empty = argv[1] + strlen(argv[1]);\n"
    return f"{HEADERS[language]}{preamble}switch (atoi(argv[1])) {{\n{branches}}}\n}}\n"


def run_bodies(toolchain, language, bodies, has_sanitizers):
    inputs = [{"stdin": "", "args": [f"{index}"]} for index in range(len(bodies))]
    return toolchain.run_source(
        create_source(language, bodies), inputs, language, has_sanitizers=has_sanitizers
    )


@pytest.mark.parametrize("has_sanitizers", [False, True])
@pytest.mark.parametrize("language", ["c", "cpp"])
def test_output_matches_linux(toolchain, language, has_sanitizers):
    outputs = OUTPUTS[language]
    runs = dict(zip(outputs, run_bodies(toolchain, language, outputs, has_sanitizers), strict=True))
    assert {body: run.stdout for body, run in runs.items()} == outputs
    for body, run in runs.items():
        remarks = [remark.key for remark in run.remarks]
        expected_remarks = ["cpp.note.windows_format"] * ("I64" in body)
        assert (run.fault, run.doubt, remarks) == (None, None, expected_remarks), body


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")
def test_expected_values_agree_with_gcc():
    outputs = OUTPUTS["cpp"]
    executable = compile_native("main.cpp", {"main.cpp": create_source("cpp", outputs)}, ["-w"])
    assert outputs == {
        body: subprocess.check_output([executable, f"{index}"], text=True)
        for index, body in enumerate(outputs)
    }


@pytest.mark.parametrize("has_sanitizers", [False, True])
def test_run_that_reaches_a_limit_is_not_judged(toolchain, has_sanitizers):
    bodies = (
        "cout << sizeof(int) * 100000 * (100000 + *empty);",
        "vector<char> v(99999); cout << (v.end() - v.begin()) * 99999;",
        "vector<char> v(99999); cout << distance(v.begin(), v.end()) * 99999;",
        'system("sort");',
        "int size = 1e8 + *empty; volatile int huge[size]; huge[argc] = 1;",
        "[=]() __attribute__((noinline)) { volatile char huge[400000000]; huge[argc] = 1; }();",
        "function<int(int)> f = [&](int n) { volatile char frame[999999]; frame[argc] = 1;"
        "return n ? f(n - 1) + frame[argc] : 0; }; cout << f(400);",
    )
    runs = run_bodies(toolchain, "cpp", bodies, has_sanitizers)
    assert [run.doubt.key for run in runs[:4]] == [
        *["cpp.doubt.size_overflow"] * 3,
        "cpp.doubt.command",
    ]
    assert [run.outcome for run in runs[4:]] == ["unjudged"] * 3


def test_program_that_requires_32_bit_size_t_is_flagged(toolchain):
    (run,) = run_bodies(toolchain, "cpp", ['size_t end; stoi("1", &end);'], has_sanitizers=False)
    assert run.doubt.key == "cpp.doubt.size_type_32_bit"


def test_array_beyond_the_address_space_is_unsupported(toolchain):
    plan = toolchain.build_program("int main() { static int a[1 << 30]; return a[1]; }", "c")
    assert plan.status == "unsupported"
