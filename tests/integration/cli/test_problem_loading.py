"""Which files and settings a solution gets: with no directory, as a command, and from a zip."""

import json
import sys
from pathlib import Path

import pytest

from puzzlepad.cli.stress.watched_paths import list_watched_paths
from puzzlepad.core.errors import InputError
from tests.support.command_line import invoke_cli
from tests.support.hunt_command import invoke_stress, require_tool, write_files
from tests.support.links import decode_link
from tests.support.loading import join_notes, list_used_names, load_arguments

pytestmark = pytest.mark.usefixtures("workspace")

ECHO = "print(input())"
SITE = ("--site", "https://example.org")


def create_files(names):
    write_files({name: "{}" if name.endswith(".json") else "1\n" for name in names.split()})


def read_link_fields(report):
    return decode_link(next(word for word in report.split() if "#v1." in word))[1]


@pytest.mark.parametrize(
    ("arguments", "expected_names", "other_names"),
    [
        ("a.cpp", "test/sample-1.in gen.py brute.py", "a_slow.cpp template.cpp old/1.in src/1.in"),
        ("a.cpp", "", "b.cpp test/sample-1.in gen.py brute.py checker.py"),
        ("a.cpp", "a1.in a/1.in tests/a/1.in gen_a.py", "b.cpp b1.in tests/b/1.in 1.in gen.py"),
        ("a.cpp", "a1.in gen.py", "b1.in"),
        ("a.cpp", "", "solitaire.cpp solitaire.in"),
        ("a.cpp", "", "reflection.cpp reflection1.in"),
        ("a.cpp", "gen.py gen1.in bruteforce.py", ""),
        ("A1.cpp", "", "A2.cpp 1.in"),
        (
            "a.cpp",
            "sample1.in",
            "b.cpp puzzlepad.json Test-of-Love/puzzlepad.json Test-of-Love/1.in",
        ),
        ("main.cpp", "1.in", "other.cpp"),
        ("a.cpp .", "test/sample-1.in", "b.cpp"),
        ("-- pypy3 b.py", "b1.in", "a.py a1.in 1.in"),
        ("-- ./b", "b1.in", "b.cpp a.cpp a1.in"),
        ("-- ./a.out", "paint.in", "paint.cpp"),
        ("-- ./a.out", "paint.in", "paint.cpp template.cpp"),
        ("-- ./a.out", "", "main.cpp b.cpp 1.in"),
        ("-- ./a.out", "", "a.cpp b.cpp a1.in b1.in"),
        (". -- ./a.out", "1.in", "a.cpp b.cpp a1.in b1.in"),
        (". -- pypy3 b/sol.py", "b/1.in", "a/sol.py a/1.in"),
        (". -- pypy3 brute.py", "1.in ref.py", ""),
        (". -- ./brute", "1.in", "brute.cpp"),
        (". -- python3 -m brute", "1.in", "brute.py"),
        (". -- sh -c 'cat|pypy3 brute.py'", "1.in", "brute.py"),
        (". -- node sol.js", "1.in", ""),
        (". -- cat", "1.in more/2.in", ""),
    ],
)
def test_solution_gets_only_its_own_files(arguments, expected_names, other_names):
    named = " ".join(word for word in arguments.split() if "." in word[:-1] and "'" not in word)
    create_files(f"{named} {expected_names} {other_names}")
    assert list_used_names(load_arguments(arguments, is_suite=True)) == set(expected_names.split())


def test_unclear_tests_are_reported_and_unrelated_files_are_not():
    create_files("a.cpp b.cpp b1.in notes.md test/1.in test/1.out")
    [note] = map(str, load_arguments("a.cpp", is_suite=True).notes)
    assert note.startswith("Skipped test/1.in: nothing shows")


def test_home_directory_gives_only_files_named_after_the_solution(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    create_files("sol.py sol.in 1.in gen.py tests/2.in Downloads/3.in")
    assert list_used_names(load_arguments("sol.py", is_suite=True)) == {"sol.in"}


def test_received_directory_is_found_by_the_solutions_name():
    create_files("a.py b.py A-One/puzzlepad.json A-One/1.in B-Two/puzzlepad.json B-Two/1.in")
    assert load_arguments("b.py", is_suite=True).test_paths == [Path("B-Two/1.in")]
    create_files("a.in a.out b1.in b1.out")
    assert load_arguments("a.py", is_suite=True).test_paths == [Path("A-One/1.in")]
    with pytest.raises(InputError, match=r"B-Two.*b1\.out"):
        load_arguments("b.py", is_suite=True)


def test_stress_with_its_own_inputs_takes_no_directory():
    create_files("sol.py make.py 1.in brute.py")
    assert list_used_names(load_arguments("sol.py --gen make.py")) == {"make.py"}
    assert list_used_names(load_arguments("sol.py")) == {"1.in", "brute.py"}


@pytest.mark.parametrize("arguments", [["."], ["--input", "a.in"]])
def test_executable_is_not_an_answer_file(arguments):
    write_files({"a.out": "#!/bin/sh\ncat\n", "a.in": "1\n", "ref.py": ECHO})
    Path("a.out").chmod(0o755)
    status, out, err = invoke_stress(*arguments, "--ref", "ref.py", *SITE, "--", "./a.out")
    assert status == 0, out
    assert "The link leaves out a.out" in err
    assert read_link_fields(out)["files"].keys() - {"input.spec"} == {"a.in", "ref.py"}


def test_command_gets_the_named_files_of_its_source_and_a_link_with_it():
    code = "open('paint.out', 'w').write(open('paint.in').read())"
    write_files({"paint.py": code, "1.in": "7\n", "1.out": "7\n"})
    status, out, _ = invoke_stress(".", *SITE, "--", sys.executable, "paint.py")
    assert status == 0, out
    assert read_link_fields(out)["files"]["sol.py"] == code


def test_watched_paths_cover_programs_dependencies_tests_and_settings():
    create_files("util.py lib.h include/deep unused.h 1.in 1.out puzzlepad.json")
    write_files({"sol.py": "import util", "ref.cpp": '#include "lib.h"\n#include <deep>'})
    paths = list_watched_paths(load_arguments("--ref ref.cpp -- pypy3 sol.py", is_suite=True))
    expected = "sol.py util.py ref.cpp lib.h deep 1.in 1.out puzzlepad.json"
    assert {path.name for path in paths} == set(expected.split())


SETTINGS = {
    "puzzle": "stress",
    "name": "Sums",
    "timeLimit": 1.5,
    "memoryLimit": 64,
    "tolerance": 1e-6,
    "ignoreCase": True,
    "standard": "c++17",
    "checks": False,
    "generatorArguments": {"gen.py": "{1..9}"},
}


def test_settings_file_applies_and_travels_in_the_link():
    write_files(
        {
            "p/sol.py": "print('yes', int(input()) + 1e-7)",
            "p/ref.py": "print('YES', float(input()))",
        }
    )
    write_files({"p/gen.py": "import sys\nprint(int(sys.argv[1]))", "p/checker.py": " \n"})
    Path("p/puzzlepad.json").write_text(json.dumps(SETTINGS | {"timeLimit": 50}), "utf-16")
    status, out, err = invoke_cli("stress", "p/sol.py", "p", "--seconds", 0.2, *SITE)
    assert status == 0, out + err
    assert "puzzlepad.json: time limit 50 s, memory limit 64 MB, tolerance 1e-06" in err
    fields = read_link_fields(out)
    assert {key: fields[key] for key in SETTINGS} == SETTINGS | {"timeLimit": 50}


def test_options_override_the_settings_file():
    create_files("sol.py gen.py")
    write_files({"puzzlepad.json": json.dumps(SETTINGS), "metadata.yaml": "timeLimitMs: 9000"})
    problem = load_arguments("sol.py .")
    assert (problem.time_limit, problem.memory_limit, problem.has_checks) == (1.5, 64, False)
    problem = load_arguments("sol.py . --tolerance 0 --time-limit 3 --memory-limit 9 --gen gen.py")
    assert (problem.time_limit, problem.memory_limit) == (3, 9)
    assert (problem.package.comparison, problem.package.generators[0]) == (
        (0, True),
        ("gen.py", ""),
    )
    assert not {"limit", "tolerance", "arguments"} & set(join_notes(problem).split())


def test_memory_limit_applies_only_to_the_solution():
    allocate = "block = b'x' * 2**26\n" + ECHO
    write_files({"sol.py": ECHO, "big.py": allocate, "ref.py": allocate, "1.in": "1"})
    write_files({"puzzlepad.json": '{"memoryLimit": 32}'})
    assert invoke_stress("sol.py", ".").status == 0
    status, out, _ = invoke_stress(".", "--seconds", 0.01, "--", sys.executable, "big.py")
    assert (status, "memory limit of 32 MB" in out) == (1, True)


def test_declared_solution_takes_no_other_role():
    create_files("mine.py brute_fast.py 1.in")
    write_files({"puzzlepad.json": '{"solution": "brute_fast.py"}'})
    assert list_used_names(load_arguments("mine.py .")) == {"1.in"}


def test_file_that_the_page_could_not_load_prevents_a_pass():
    write_files({"sol.py": ECHO, "1.in": "1", "1.out": "1", "2.in": "2"})
    write_files({"puzzlepad.json": '{"unreadable": {"2.out": "too_large"}}'})
    status, out, err = invoke_stress("sol.py", ".")
    assert (status, "2.out: the page could not load it" in out + err) == (2, True)
    write_files({"2.out": "2"})
    assert invoke_stress("sol.py", ".").status == 0
    write_files({"puzzlepad.json": '{"unreadable": {"checker.py": "not_text"}}'})
    with pytest.raises(InputError, match=r"checker\.py”: the page could not load it"):
        load_arguments("sol.py .")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{\n"timeLimit": 1,\n}', "Line [23]: invalid JSON"),
        ("[]", "not a JSON object"),
        ("[" * 100_000, "not a JSON object"),
        ('{"timeLimit": 0}', "“timeLimit” must be a number above 0"),
        ('{"timeLimit": "2"}', "“timeLimit”"),
        ('{"memoryLimit": true}', "“memoryLimit”"),
        ('{"memoryLimit": 1e999}', "“memoryLimit”"),
        ('{"tolerance": NaN}', "“tolerance”"),
        ('{"ignoreCase": 1}', "“ignoreCase”"),
        ('{"standard": "-fplugin=x"}', "“standard” must be one of"),
        ('{"generatorArguments": {"gen.py": 5}}', "“generatorArguments.gen.py”"),
        ('{"unreadable": []}', "“unreadable” must be an object"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_settings_file_names_the_line_or_field(text, expected):
    write_files({"sol.py": ECHO, "puzzlepad.json": text})
    with pytest.raises(InputError, match=f"puzzlepad.json”: .*{expected}"):
        load_arguments("sol.py .")


@pytest.mark.slow
def test_downloaded_standard_and_header_library_are_used():
    require_tool("g++")
    code = '#include <library/all>\nint main() { printf("%ld", __cplusplus); }'
    library = {"include/library/all": "#include <library/io.hpp>"}
    library["include/library/io.hpp"] = "#include <stdio.h>"
    write_files({"sol.cpp": code, "1.in": "1", "1.out": "201703", **library})
    write_files({"puzzlepad.json": '{"standard": "c++17", "checks": false}'})
    status, out, err = invoke_stress("sol.cpp", ".", *SITE)
    assert (status, "Skipped" in err) == (0, False), out + err
    assert library.items() <= read_link_fields(out)["files"].items()
