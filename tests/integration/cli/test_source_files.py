"""`puzzlepad hunt PUZZLE SOURCE` builds a source file in each supported language."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.command_line import invoke_cli
from tests.support.hunt_command import get_section, get_verdict_lines, hunt_source, require_tool
from tests.support.links import decode_link

pytestmark = pytest.mark.usefixtures("workspace")

SITE = ("--site", "https://example.org/")
C = '#include <stdio.h>\nint main() { puts("built"); }\n'
CPP20 = """#include <cstdio>
#ifdef ONLINE_JUDGE
consteval auto word(auto) { return "built"; }
#endif
int main() { std::puts(word(0)); }
"""
PUBLIC_JAVA = """package a.b;
// public class Comment {}
class Helper { public class Inner { String s = "} public class Text {"; } }
public final class Solver {
    public static void main(String[] args) { System.out.println("built"); }
}
"""
NON_PUBLIC_JAVA = (
    'class A {} class B { public static void main(String... w) { System.out.println("built"); } }'
)


@pytest.mark.parametrize(
    ("tool", "name", "code"),
    [
        ("g++", "-my sol.c++", CPP20),
        ("gcc", "-sol.c", C),
        ("python3", "-sol.py", "print('built')"),
        ("javac", "1000-a.java", PUBLIC_JAVA),
        ("javac", "-sol.java", NON_PUBLIC_JAVA),
        ("rustc", "-1 a.b.rs", 'fn main() { println!("built"); }'),
    ],
    ids=["c++", "c", "python", "public java", "java", "rust"],
)
@pytest.mark.slow
def test_source_file_builds_without_leaving_artifacts(tool, name, code):
    """The names have leading hyphens, spaces and dots, which a compiler could misparse."""
    require_tool(tool)
    status, out, _ = hunt_source(f"./{name}", code)
    assert (status, get_verdict_lines(out)[0]) == (1, "Wrong answer")
    assert get_section(out, "Your program's output") == "built\n"
    assert {path.name for path in Path().iterdir()} == {name, "first.in"}


@pytest.mark.slow
def test_bits_stdcxx_shim_supports_libcxx(monkeypatch):
    require_tool("clang++")
    probe = ["clang++", "-stdlib=libc++", "-xc++", "-", "-o", os.devnull]
    if subprocess.run(
        probe, input=b"#include <map>\nint main() {}", capture_output=True
    ).returncode:
        pytest.skip("there is no libc++")
    monkeypatch.setenv("CXX", "clang++ -stdlib=libc++")
    code = """#include <bits/stdc++.h>
using namespace std;
int main() { cout << map<int, int>{{1, 2}}[1] << __gcd(-4, 6) << __lg(9) << endl; }"""
    out = hunt_source("sol.cpp", code, "--no-checks").out
    assert get_section(out, "Your program's output") == "223\n"


@pytest.mark.parametrize(
    ("tool", "name", "code", "cause"),
    [
        ("g++", "sol.cc", "int main() {\n  return gone;\n}", "sol.cc:2:10: error"),
        ("python3", "sol.py", "print(", "SyntaxError"),
        ("javac", "sol.java", "public class Main {\n  int a = gone;\n}", "\nsol.java:2: error"),
        ("javac", "sol.java", "class Main {}", "no class with"),
        ("rustc", "sol.rs", "fn main() { gone() }", "sol.rs:1:13"),
        ("sh", "sol.kt", "", ".cpp, .cc, .cxx, .c++, .c, .py, .java and .rs"),
    ],
    ids=["c++", "python", "java", "no main", "rust", "suffix"],
)
@pytest.mark.slow
def test_build_failure_exits_with_status_2_and_cause(tool, name, code, cause):
    require_tool(tool)
    status, out, err = hunt_source(name, code)
    assert (status, out) == (2, "")
    assert cause in err


def test_command_and_shebang_script_run_without_separator():
    Path("script.py").touch(0o755)
    out = hunt_source("./script.py", "#!/bin/sh\necho shell").out
    assert get_section(out, "Your program's output") == "shell\n"
    assert (
        get_section(invoke_cli("hunt", "quartets", "echo", "a").out, "Your program's output")
        == "a\n"
    )


def test_build_is_cached_until_source_header_or_flags_change(monkeypatch, tmp_path):
    require_tool("gcc")
    Path("logged").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\nexec gcc "$@"\n')
    Path("logged").chmod(0o755)
    monkeypatch.setenv("CC", "./logged")
    code = '#include <stdio.h>\n#include "my word.h"\nint main() { puts(WORD MARK); }\n'

    def get_output_and_build_count(code, word, mark):
        Path("my word.h").write_text(f'#define WORD "{word}"\n')
        monkeypatch.setenv("CFLAGS", f"""'-DMARK="{mark}"'""")
        out = hunt_source("sol.c", code, "--no-checks").out
        return get_section(out, "Your program's output"), Path("calls").read_text().count(" sol.c ")

    assert get_output_and_build_count(code, "a", "!") == ("a!\n", 1)
    assert get_output_and_build_count(code, "a", "!") == ("a!\n", 1)
    assert get_output_and_build_count(code, "b", "!") == ("b!\n", 2)
    assert get_output_and_build_count(code, "b", "?") == ("b?\n", 3)
    assert get_output_and_build_count(code.replace("WORD MARK", "MARK WORD"), "b", "?") == (
        "?b\n",
        4,
    )


def get_link_fields(report):
    return decode_link(get_section(report, "See it step by step").strip())[1]


def test_forced_include_is_compiled_once(monkeypatch):
    require_tool("gcc")
    Path("forced.h").write_text('char word[] = "forced";\n')
    monkeypatch.setenv("CFLAGS", "-include forced.h")
    out = hunt_source("sol.c", C.replace('"built"', "word"), "--no-checks").out
    assert get_section(out, "Your program's output") == "forced\n"


@pytest.mark.parametrize(
    ("name", "code", "language"), [("sol.c", C, "c"), ("sol.py", "print('나')", None)]
)
def test_link_includes_code_only_with_share_code(name, code, language):
    require_tool("gcc" if language else "python3")
    private = get_link_fields(hunt_source(name, code, "--no-checks", *SITE).out)
    assert not private.keys() & {"code", "language"}
    shared = get_link_fields(hunt_source(name, code, "--no-checks", *SITE, "--share-code").out)
    assert (shared["code"], shared.get("language")) == (code, language)
