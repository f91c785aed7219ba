"""Contest code that g++ accepts either behaves as under g++, or is reported as unsupported."""

import pytest

from puzzlepad.hunt import Hunt
from puzzlepad.languages import BROWSER_LANGUAGES
from puzzlepad.languages.clang.build_planner import BuildSuccess
from puzzlepad.puzzles.registry import list_puzzles
from tests.integration.cpp import contest_idioms

EMPTY_INPUT = {"stdin": ""}
CONSTEXPR_SUM = (
    "constexpr int SUM = [] { int s = 0; for (int i = 0; i < 50000; i++) s += i; return s; }();"
)


def create_source(body, declarations="", header="bits/stdc++.h"):
    return f"#include <{header}>\nusing namespace std;\n{declarations}\nint main() {{ {body} }}\n"


@pytest.mark.parametrize("language", ["cpp", "c"])
def test_contest_idioms_match_gcc_output(toolchain, language):
    source, expected_outputs = contest_idioms.build_source(language)
    [run] = toolchain.run_source(source, [EMPTY_INPUT], language, has_sanitizers=True)
    assert (run.outcome, run.fault, run.doubt) == ("finished", None, None)
    assert dict(zip(expected_outputs, run.stdout.splitlines(), strict=True)) == expected_outputs


@pytest.mark.parametrize(
    ("body", "declarations", "expected_text"),
    [
        (
            "__gnu_cxx::rope<int> s;",
            "#include <ext/rope>",
            "rope",
        ),
        ("", "constexpr double PI = acos(-1);", "g++ accepts this"),
        ("f(1L);", "void f(long) {} void f(long long) {}", "needs the two to differ"),
    ],
    ids=["rope", "constexpr_math", "long_overload"],
)
def test_gcc_only_code_is_unsupported(toolchain, body, declarations, expected_text):
    failure = toolchain.build_program(create_source(body, declarations))
    assert failure.status == "unsupported"
    assert expected_text in failure.reason.render("en")


# Each source needs a rewrite or an option that the build must add, or must not apply.
ADAPTED_SOURCES = {
    "initialized_vla": create_source(
        'int n; scanf("%d", &n); int a[n] = {0}; puts(a[1] ? "no" : "yes");'
    ),
    "library_name_as_variable": create_source('puts("yes" + queue);', "int queue;", "cstdio"),
    "size_type": create_source(
        'string::size_type at = string().find("a"); puts(at == string::npos ? "yes" : "no");'
    ),
    "long_constexpr_loop": create_source('puts(SUM ? "yes" : "no");', CONSTEXPR_SUM),
    "void_count_method": create_source(
        'S().count(); puts("yes");', "struct S { void count() {} };"
    ),
}


@pytest.mark.parametrize("name", ADAPTED_SOURCES)
def test_build_adapts_to_source(toolchain, name):
    [run] = toolchain.run_source(ADAPTED_SOURCES[name], [{"stdin": "2"}], has_sanitizers=True)
    assert (run.outcome, run.stdout, run.fault) == ("finished", "yes\n", None)


def test_program_with_custom_import_is_unsupported(toolchain):
    source = """__attribute__((import_module("js"), import_name("fetch"))) void call_host();
    int main() { call_host(); }"""
    [run] = toolchain.run_source(source, [EMPTY_INPUT], "c")
    assert run.outcome == "unsupported"
    assert "only its input and output" in run.cause.render("en")


@pytest.mark.parametrize("language", ["cpp", "c"])
@pytest.mark.parametrize("puzzle_name", [puzzle.name for puzzle in list_puzzles()])
def test_starter_failure_shrinks_to_small_input(toolchain, puzzle_name, language):
    [puzzle] = (puzzle for puzzle in list_puzzles() if puzzle.name == puzzle_name)
    source = puzzle.read_starter(BROWSER_LANGUAGES[language].suffix)
    assert isinstance(toolchain.build_program(source, language, has_sanitizers=True), BuildSuccess)
    hunt = Hunt(puzzle, seed=1, time_limit=60)
    with toolchain.load_program() as run_input:
        while not hunt.done:
            [text] = hunt.batch(1).inputs
            hunt.record(text, run_input({"stdin": text}))
    assert hunt.failure.judgement.status == "wrong"
    assert hunt.failure.text.count("\n") <= 5
