"""The stress page's files: which are imported, built, skipped and rejected."""

import itertools
import json
import re
import subprocess

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.rpc.import_requests import MAX_PAGE_TEST_BYTES, plan_import
from puzzlepad.rpc.package_programs import plan_package_programs
from puzzlepad.rpc.package_requests import inspect_problem, load_page_package
from puzzlepad.stress.package.roles import PROGRAM_PREFIXES, get_role
from sitegen.stress import ROLE_EXAMPLES, list_role_patterns
from sitegen.toolchain import ROOT

MEGABYTE = 2**20


def load_files(files, **fields):
    return load_page_package(files, 0, False, **fields)


def list_tests(paths, solution_source="s", unreadable=None):
    sizes = dict.fromkeys(["sol.py", *paths], 0) | {"sol.py": 1}
    return inspect_problem(sizes, "sol.py", solution_source, unreadable or {})["tests"]


def test_role_patterns_in_javascript_agree_with_get_role():
    directories = ["", "tests/", "gen/", "sol.py/", "include/", "a/include/"]
    stems = "sol Main gen_1 naive AC2 check x 01 in1 a_input0 ans_2 test test1_out out1 1.in 1.ans"
    suffixes = ["", ".py", ".C++", ".kt", ".hpp", ".in", ".inp", ".OUT", ".a", ".txt"]
    names = [
        "a.spec",
        "statement.md",
        "Statement.py",
        "statement.in",
        "statement.spec",
        "statement",
    ]
    names += map("".join, itertools.product(stems.split(), suffixes))
    paths = list(map("".join, itertools.product(directories, names)))
    script = """const [patterns, paths] = JSON.parse(fs.readFileSync(0));
      const matches = (path) => ([, p]) => new RegExp(`^(?:${p})$`).test(path.toLowerCase());
      JSON.stringify(paths.map((path) => patterns.find(matches(path))?.[0] ?? null))"""
    request = json.dumps([list_role_patterns(), paths])
    roles = json.loads(subprocess.check_output(["node", "-p", script], input=request, text=True))
    assert dict(zip(paths, roles, strict=True)) == {path: get_role(path) for path in paths}


def test_example_names_in_the_help_have_their_roles():
    for role, names in ROLE_EXAMPLES.items():
        suffix = ".py" if role in PROGRAM_PREFIXES else ""
        paths = [name.replace("*", "1") + suffix for name in names]
        assert set(map(get_role, paths)) == {role}


def test_solution_is_the_file_in_its_editor():
    files = {"sol.py": "a", "main.cpp": "b", "slowdown.py": "c"}
    assert [load_files(files, solution=path).solution for path in files] == list(files)
    with pytest.raises(InputError, match="no solution"):
        load_files(files | {"main.cpp": " \n"}, solution="main.cpp")


def test_blank_file_is_ignored_unless_it_is_a_test_with_an_answer():
    package = load_files({"sol.py": "s", "brute.py": "\n", "1.in": "", "2.in": "", "2.out": "0"})
    assert (package.reference, [test.name for test in package.tests]) == (None, ["2.in"])
    assert package.skipped == ()


def test_unreadable_test_or_answer_is_recorded_in_the_package():
    files = {"sol.py": "s", "1.in": "1", "2.ans": "2", "a.in": "3"}
    unreadable = {"1.ans": "not_text", "2.in": "too_large", "3.in": "not_stored"}
    unreadable |= {"4.in": "read_failed", "a.out": "not_text"}
    package = load_files(files, solution="sol.py", unreadable=unreadable)
    assert [file.path for file in package.unreadable_tests] == ["1.ans", "2.in", "3.in", "4.in"]
    assert [test.name for test in package.tests] == ["a.in"]
    inspection = inspect_problem(dict.fromkeys(files, 1), "sol.py", "s", unreadable)
    assert str(inspection["missing"][1]) == "Skipped 2.in: it is larger than 16 MB."
    assert list(map(str, inspection["skipped"])) == ["Skipped a.out: it is not UTF-8 text."]


@pytest.mark.parametrize("helper", ["brute.java", "checker.rs", "validator.kt", "gen.java"])
def test_helper_in_an_unsupported_language_is_imported_and_then_rejected(helper):
    files = {"sol.py": "s", "1.in": "1", helper: "h"}
    assert set(plan_import(dict.fromkeys(files, 1))["paths"]) == set(files)
    with pytest.raises(InputError, match=f"{helper} is in a language"):
        plan_package_programs(load_files(files), files, with_generators=True)


def test_unreadable_helper_is_rejected():
    with pytest.raises(InputError, match=r"checker\.py could not be loaded: it is larger than 1"):
        load_files({"sol.py": "s"}, unreadable={"checker.py": "too_large"})


def test_generator_gets_its_own_arguments():
    files = {"sol.py": "s", "gen.py": "g", "gen2.py": "h"}
    package = load_files(files, generator_arguments={"gen2.py": "{2..8}"})
    assert package.generators == (("gen.py", ""), ("gen2.py", "{2..8}"))


def test_header_in_the_program_directory_takes_precedence():
    files = {"src/sol.cpp": "s", "src/x.h": "near", "x.h": "top", "lib/y.h": "y", "brute.cpp": "b"}
    plans = plan_package_programs(load_files(files), files, with_generators=False)[:2]
    headers = [plan["variants"][0]["headers"] for plan in plans]
    assert [(by_name["x.h"], by_name["y.h"], by_name["lib/y.h"]) for by_name in headers] == [
        ("near", "y", "y"),
        ("top", "y", "y"),
    ]


@pytest.mark.parametrize(
    ("paths", "prefix"),
    [
        ("p/sol.py p/tests/1.in __MACOSX/p/._sol.py", "p/"),
        ("sol.py tests/1.in", ""),
        ("a/sol.py ab/1.in", ""),
        ("tests/01 tests/01.a", ""),
    ],
)
def test_only_a_common_top_directory_is_stripped(paths, prefix):
    assert plan_import(dict.fromkeys(paths.split(), 1))["prefix"] == prefix


def test_import_is_rejected_when_sizes_exceed_a_limit():
    sizes = {f"{index}.in": MAX_PAGE_TEST_BYTES // 8 for index in range(8)} | {"sol.py": 1}
    assert len(plan_import(sizes)["paths"]) == 9
    with pytest.raises(InputError, match=r"take 65 MB.* 64 MB"):
        plan_import(sizes | {"0.ans": 1})
    with pytest.raises(InputError, match="1,001 headers"):
        plan_import({f"{index}.h": 1 for index in range(1001)} | {"sol.cpp": 1})
    for programs in ({}, {"sol.cpp": 1}):
        with pytest.raises(InputError, match="17 MB of source"):
            plan_import({f"{index}.h": MEGABYTE for index in range(17)} | programs)


@pytest.mark.parametrize(
    "test", ["A.IN", "a.inp", "x.in.txt", "d/in1.txt", "a_input0.txt", "test1.txt", "tests/01"]
)
def test_new_answer_is_paired_with_its_test(test):
    answer = list_tests([test])[0]["answer"]
    [loaded] = load_files({"sol.py": "s", test: "1", answer: "2"}).tests
    assert loaded.answer == "2"


def test_tests_are_listed_in_numeric_order_with_their_answers_and_errors():
    paths = ["10.in", "2.in", "2.out", "2.ans", "fence.in", "fence.out"]
    tests = list_tests(paths, 'open("fence.out", "w")', {"3.in": "too_large"})
    assert [(test["input"], test["answer"], str(test["error"])) for test in tests] == [
        ("2.in", "2.ans", "None"),
        ("3.in", "3.out", "Skipped 3.in: it is larger than 16 MB."),
        ("10.in", "10.out", "None"),
        ("fence.in", "fence.ans", "None"),  # The solution writes fence.out.
    ]


@pytest.mark.parametrize(
    ("paths", "library_paths", "problem_paths"),
    [
        ("lib/a.h lib/sub/all lib/README.md", "lib/a.h lib/sub/all", ""),
        ("atcoder/dsu atcoder/dsu.hpp", "atcoder/dsu atcoder/dsu.hpp", ""),
        (
            "p/a.cpp p/x.h p/atcoder/dsu p/atcoder/dsu.hpp",
            "atcoder/dsu atcoder/dsu.hpp",
            "a.cpp x.h",
        ),
        (
            "acl/expander.py acl/tools/generate.py acl/atcoder/dsu acl/atcoder/dsu.hpp",
            "atcoder/dsu atcoder/dsu.hpp",
            "",
        ),
        ("atcoder/a.cpp atcoder/a atcoder/a.hpp", "", "a.cpp a.hpp"),
        (
            "p/sol.cpp p/include/atcoder/dsu p/include/atcoder/dsu.hpp",
            "",
            "sol.cpp include/atcoder/dsu include/atcoder/dsu.hpp",
        ),
    ],
)
def test_directory_of_headers_goes_to_the_library(paths, library_paths, problem_paths):
    plan = plan_import(dict.fromkeys(paths.split(), 1))
    assert list(plan["libraryPaths"].values()) == library_paths.split()
    assert plan["paths"] == problem_paths.split()


def test_dropped_library_keeps_every_suffix_that_the_setup_accepts():
    source = (ROOT / "site/platform/setup/header-import.ts").read_text(encoding="utf-8")
    [suffix_list] = re.findall(r"HEADER_SUFFIXES = (\[.*?\])", source, re.DOTALL)
    paths = [f"lib/a{suffix}" for suffix in json.loads(suffix_list)]
    assert list(plan_import(dict.fromkeys([*paths, "lib/a.md"], 1))["libraryPaths"]) == paths
