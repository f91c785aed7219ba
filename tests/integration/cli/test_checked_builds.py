"""Checked C and C++ builds report undefined behaviour, and never fail for their own overhead."""

import os
import re
import sys
from pathlib import Path

import psutil
import pytest

from puzzlepad.core.runs import SOLUTION, RunRequest
from puzzlepad.execution import process
from puzzlepad.execution.driver import run_request
from puzzlepad.execution.pool import open_pool
from tests.integration.cpp import injected_faults
from tests.support.execution import build_program, run_in_pool
from tests.support.hunt_command import (
    get_section,
    get_verdict_lines,
    hunt_source,
    require_sanitizers,
)

pytestmark = pytest.mark.usefixtures("workspace")

INCLUDES = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
OVERFLOW = (
    INCLUDES + 'int main() { int n; scanf("%d", &n);\nprintf(n + 2147483647 ? OUTPUT : ""); }'
)


@pytest.fixture(autouse=True)
def require_compiler():
    require_sanitizers(os.environ.get("CXX", "g++"))


def build_checked_program(code, name="sol.c"):
    Path(name).write_text(code)
    return build_program(name, has_checks=True)


# GCC's sanitizers detect neither an access within one array object, nor a write by libstdc++.so.
PAGE_ONLY_FAULTS = ("pointer_past_a_row", "read_past_a_heap_block")


@pytest.mark.slow
def test_each_injected_fault_is_reported_at_its_line():
    source, cases = injected_faults.build_source()
    missed = {}
    for name, (text, line) in cases.items():
        if name in PAGE_ONLY_FAULTS:
            continue
        # Only the first hunt compiles `source`. The others find both builds in the build cache.
        status, out, err = hunt_source("sol.cpp", source, text=text, puzzle="save-the-world")
        assert status == 1, err
        title, fault, *_ = get_verdict_lines(out)
        expected = rf"sol\.cpp:{line}: .*(?:{injected_faults.FAULTS[name].pattern})"
        if title != "Undefined behaviour" or not re.match(expected, fault) or "Sanitizer" in out:
            missed[name] = fault
    assert not missed


@pytest.mark.parametrize(
    ("output", "outcome"), [("yes", "right all the same"), ("no", "wrong too")]
)
def test_fault_verdict_states_whether_output_is_correct(output, outcome):
    out = hunt_source("sol.c", OVERFLOW.replace("OUTPUT", f'"{output}"')).out
    assert get_section(out, "Your program's output") == f"{output}\n"
    assert get_verdict_lines(out)[1].startswith("sol.c:6: signed overflow: ")
    assert outcome in get_verdict_lines(out)[2]
    assert get_verdict_lines(out)[0] == "Undefined behaviour"
    assert "standard error" not in out  # The sanitizer's own report is not shown.


def test_no_checks_option_disables_sanitizers():
    out = hunt_source("sol.c", OVERFLOW.replace("OUTPUT", '"no"'), "--no-checks").out
    assert get_verdict_lines(out)[0] == "Wrong answer"


def test_fault_in_header_is_located_and_localized():
    Path("lib").mkdir()
    Path("lib/my math.h").write_text("\nint inverse(int n) { return 1 / (n - 1); }\n")
    code = '#include "lib/my math.h"\nint main(int n, char **argv) { return inverse(n); }'
    out = hunt_source("sol.c", code, "--lang", "ko").out
    assert get_verdict_lines(out)[1] == "lib/my math.h:2: 0으로 나눕니다."


def test_failed_assertion_reports_line_and_compiler_warnings():
    code = """#include <assert.h>
    int main(int n, char **argv) { int sum, unused;
        for (int i = 1; i < n; i++) sum += *argv[i];
        assert(n + n >> 3); return sum; }"""
    out = hunt_source("sol.c", code).out
    assert get_verdict_lines(out)[0] == "Runtime error"
    assert "It stopped at sol.c:4." in get_verdict_lines(out)
    warnings = get_section(out, "The compiler's warnings")
    assert re.fullmatch(r"sol.c:[2-4]: .*sum.* uninitialized.*\n", warnings)


@pytest.mark.slow
def test_integer_sort_overload_sorts_and_checks_its_range():
    code = """#include <bits/stdc++.h>
    int main() { std::vector<int> a{3, 1, 2}, b = a; std::deque<long> c{5, 4};
        std::sort(a.begin(), a.end()), sort(c.begin(), c.end());
        if (a[0] == 1 && a[2] == 3 && c[0] == 4) std::sort(a.begin(), b.end()); }"""
    title, fault, *_ = get_verdict_lines(hunt_source("sol.cpp", code).out)
    assert title == "Undefined behaviour"
    assert fault.startswith("sol.cpp:4: ")


EXHAUSTS_WHEN_CHECKED = """
#define CHECKED (__asan_init != 0)
void __asan_init(void) __attribute__((weak));
int recurse(int n) { volatile char pad[1 << 20]; pad[0] = n; return recurse(n + 1) + pad[0]; }
int main() {
    int mode = getchar();
    char *volatile leak = malloc(1);
    if (CHECKED && mode == 's') recurse(0);
    if (CHECKED && mode == 'a') leak = malloc(1ULL << 50);
    if (CHECKED && mode == 'm') memset(leak = malloc(1 << 27), 1, 1 << 27), pause();
    if ((CHECKED && mode == 't') || mode == 'h') pause();
    leak = 0;
    puts("done");
}
"""


@pytest.mark.slow
def test_resource_exhaustion_retries_without_sanitizers(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY_BYTES", 2**26)
    program = build_checked_program(INCLUDES + EXHAUSTS_WHEN_CHECKED)
    for resource, time_limit in {"stack": 60, "allocation": 60, "memory": 60, "time": 0.5}.items():
        run = run_request(program, RunRequest(SOLUTION, resource), time_limit)
        assert (run.outcome, run.stdout, run.fault) == ("finished", "done\n", None), resource
    assert run_request(program, RunRequest(SOLUTION, "hang"), 0.1).outcome == "timed_out"
    program.build_unchecked = pytest.fail
    assert run_request(program, RunRequest(SOLUTION, "leak"), 60).kind == "finished"


def test_missing_sanitizers_print_a_note_and_continue(monkeypatch):
    script = '#!/bin/sh\ncase "$*" in *-fsanitize=*) exit 1;; esac\nexec cc "$@"\n'
    Path("no-sanitizers").write_text(script)
    Path("no-sanitizers").chmod(0o755)
    monkeypatch.setenv("CC", "./no-sanitizers")
    status, out, err = hunt_source("sol.c", OVERFLOW.replace("OUTPUT", '"no"'))
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer")
    assert "sanitizers are missing" in err


def test_forked_run_has_initial_state_after_cancelled_run():
    program = build_checked_program("""#include <stdio.h>
    int runs, send, close, read, wait;
    __attribute__((constructor)) void count_run(void) { printf("%d ", ++runs); }
    int main() { int c = getchar(); for (volatile int hang = c == 'h'; hang;); printf("%c", c); }
    """)
    children_before = psutil.Process().children(recursive=True)
    with open_pool({SOLUTION: program}) as pool:
        for letter in "abcd":
            pool.set_requests({RunRequest(SOLUTION, "hang"): 60})
            run = run_in_pool(pool, RunRequest(SOLUTION, letter))
            assert (run.kind, run.stdout) == ("finished", f"1 {letter}")
        # A single fork server has started every run.
        assert len(set(psutil.Process().children()) - set(children_before)) == (
            sys.platform == "linux"
        )
    assert psutil.Process().children(recursive=True) == children_before


def test_fork_server_passes_arguments_and_restarts_after_kill():
    program = build_checked_program("""#include <stdio.h>
    #include <unistd.h>
    int main(int n, char **argv) {
        printf("%d", getppid());
        for (int i = 1; i < n; i++) printf(",%s", argv[i]);
    }""")
    with open_pool({SOLUTION: program}) as pool:

        def get_parent_of_run(*args):
            run = run_in_pool(pool, RunRequest(SOLUTION, args=args))
            parent, *received_args = run.stdout.split(",")
            assert (run.kind, tuple(received_args)) == ("finished", args)
            return psutil.Process(int(parent))

        server = get_parent_of_run("1", "a b")
        assert get_parent_of_run("", "가" * 300) == server
        get_parent_of_run("only")
        if sys.platform == "linux":
            assert server != psutil.Process()
            for each in (server, *server.children()):
                each.kill()
            assert get_parent_of_run("2", "c") != server


def test_broken_fork_server_falls_back_to_exec():
    program = build_checked_program('#include <stdio.h>\nint fork;\nint main() { puts("ran"); }')
    run = run_request(program, RunRequest(SOLUTION), 60)
    assert (run.kind, run.stdout) == ("finished", "ran\n")
