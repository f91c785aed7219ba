"""Role assignment and layout resolution, on the directory structures of common contest tools."""

import random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.languages import get_browser_language
from puzzlepad.stress.package import layout
from puzzlepad.stress.package.loader import describe_skipped
from puzzlepad.stress.package.roles import get_role, has_ambiguous_role


def resolve_paths(paths, solution=None, **options):
    return layout.resolve_layout(dict.fromkeys(paths.split(), 1), solution=solution, **options)


def list_used_paths(resolved):
    programs = (resolved.solution, resolved.reference, resolved.validator, resolved.checker)
    tests = (path for test in resolved.tests for path in test)
    return set(filter(None, (*programs, *resolved.generators, *resolved.headers, *tests)))


@pytest.mark.parametrize(
    ("role", "paths"),
    [
        ("solution", "sol.py Main.java src/SOLUTION.CPP"),
        ("generator", "gen.py generator_12.cpp singlegen_max.c gen.kt"),
        ("reference", "ref.c brute2.py correct_x.cpp naive.cc Slow.py ac.cpp AC_2.cpp"),
        ("validator", "validator.cpp"),
        ("checker", "checker.py check.cpp"),
        ("header", "testlib.h lib/sol.hpp"),
        ("test", "1.in A.IN a.inp in1.txt test_big.txt a_input0.txt x.in.txt tests/01"),
        ("answer", "1.out 1.ANS ans1.txt test1_out.txt x.out.txt tests/01.a"),
        (None, "paint.cpp gen.sh sol notes.txt input.txt libm.a 01 gen/notes.md"),
    ],
)
def test_path_determines_role(role, paths):
    assert {path: get_role(path) for path in paths.split()} == dict.fromkeys(paths.split(), role)


def test_only_longer_words_are_ambiguous():
    ambiguous = ["acowdemia.cpp", "slowdown.py", "dir/Checklist.cpp"]
    certain = ["ac.cpp", "ac2.cpp", "accepted.py", "slowsol.cpp", "check_x.py", "checker2.cpp"]
    assert list(filter(has_ambiguous_role, ambiguous + certain)) == ambiguous


@pytest.mark.parametrize(
    ("input_path", "answer_path", "unused_paths"),
    [
        ("test/sample-1.in", "test/sample-1.out", "test/sample-11.out"),
        ("in1.txt", "ans1.txt", "out1.txt ans2.txt"),
        ("testcase_1.in.txt", "testcase_1.out.txt", ""),
        ("a_input0.txt", "a_output0.txt", "b_output0.txt"),
        ("tests/01", "tests/01.a", ""),
        ("input/input00.txt", "output/output00.txt", ""),
        ("1.in", "1.ans", "1.out"),
        ("1.IN", "1.Out", ""),
        ("test1.txt", "test1.out", ""),
        ("sample/1.in", None, "secret/1.ans"),
    ],
)
def test_input_is_paired_with_its_answer(input_path, answer_path, unused_paths):
    resolved = resolve_paths(f"sol.py {input_path} {answer_path or ''} {unused_paths}")
    assert resolved.tests == ((input_path, answer_path),)
    assert {file.path for file in resolved.skipped} == set(unused_paths.split())


def test_inputs_that_differ_in_case_do_not_share_an_answer():
    assert dict(resolve_paths("sol.py A.in a.in a.out").tests) == {"A.in": None, "a.in": "a.out"}


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("paint.cpp gen.py brute.py", "paint.cpp"),
        ("sol.py stress.py b/main.cpp", "sol.py"),
        ("acowdemia.cpp brute.cpp", "acowdemia.cpp"),
        ("a.cpp slowpoke.cpp", "a.cpp"),
        ("src/main.cpp tools/plot.py", "src/main.cpp"),
        ("sol.kt sol.py", "sol.py"),
        ("a.cpp old/attempt.cpp", "a.cpp"),
        ("gen.py brute.py", ""),
        ("a.cpp b.cpp acowdemia.cpp", "a.cpp acowdemia.cpp b.cpp"),
        ("Paint.kt stress.py", "Paint.kt stress.py"),
        ("sol.cpp sol.py", "sol.cpp sol.py"),
        ("a.cpp b/main.cpp", "a.cpp b/main.cpp"),
        ("a/main.cpp b/b.cpp c/src/c.py", "a/main.cpp b/b.cpp c/src/c.py"),
    ],
)
def test_solution_is_selected_only_if_unambiguous(paths, expected):
    resolved, expected = resolve_paths(paths), tuple(expected.split())
    if len(expected) == 1:
        assert (resolved.solution, resolved.solution_candidates) == (expected[0], ())
    else:
        assert (resolved.solution, resolved.solution_candidates) == (None, expected)


# Each value has the problem's own paths, with the solution first, and then the unrelated paths.
DIRECTORIES = {
    "oj, before b is solved": ("a/main.cpp a/test/sample-1.in", "b/test/sample-1.in"),
    "cf-tool": ("1/a/a.cpp 1/a/in1.txt 1/a/ans1.txt", "1/b/b.cpp 1/b/in1.txt 2/a/in1.txt"),
    "shared helpers": ("a/sol.cpp a/gen.py testlib.h checker.cpp", "gen.py b/sol.cpp b/brute.py"),
    "flat contest": (
        "a.cpp a1.in a1.out gen_a.py bruteA.py tests/a/2.in",
        "b.cpp b1.in b1.out gen_b.py bruteB.cpp tests/b/2.in b_input0.txt",
    ),
    "USACO": (
        "paint.cpp paint.in paint.out",
        "cowsignal.cpp cowsignal.in acowdemia.cpp checklist.cpp checklist.in",
    ),
    "name of a problem": ("sol.cpp 1.in", "slowdown.cpp slowdown.in"),
    "Polygon": (
        "solutions/wa.cpp check.cpp files/gen.cpp files/validator.cpp files/testlib.h "
        "solutions/correct.cpp tests/01 tests/01.a",
        "files/check.cpp files/interactor.cpp solutions/tle.cpp problem.xml check.exe",
    ),
    "Kattis": (
        "submissions/wrong_answer/x.py data/sample/1.in data/sample/1.ans data/secret/g1/1.in",
        "submissions/accepted/y.cpp problem.yaml",
    ),
    "scripts named as tests": ("sol.py sample1.in test1.in gen2.py", "sample.py test.py 2.py"),
    "nested problem": ("sol.py extra/1.in", "casework/sol.py casework/1.in"),
}


@pytest.mark.parametrize("name", DIRECTORIES)
def test_files_of_other_problems_are_skipped_and_reported(name):
    own_paths, other_paths = DIRECTORIES[name]
    resolved = resolve_paths(f"{own_paths} {other_paths} .git/sol.py", own_paths.split()[0])
    assert list_used_paths(resolved) == set(own_paths.split())
    skipped = tuple(file.path for file in resolved.skipped)
    assert [path for path in other_paths.split() if not path.startswith(skipped)] == []


def test_buildable_reference_is_selected():
    resolved = resolve_paths("sol.py correct_a.java correct_b.py", can_build=get_browser_language)
    assert resolved.reference == "correct_b.py"
    assert list(map(str, describe_skipped(resolved.skipped))) == [
        "Skipped correct_a.java: its language cannot be built here."
    ]


def test_used_files_alone_resolve_to_the_same_layout():
    """The page stores only the used files, and resolves them again for each run."""
    rng = random.Random(1)
    paths = sorted({path for pair in DIRECTORIES.values() for path in " ".join(pair).split()})
    solutions = [own_paths.split()[0] for own_paths, _ in DIRECTORIES.values()]
    for _ in range(300):
        solution = rng.choice(solutions)
        resolved = resolve_paths(" ".join(rng.sample(paths, 20)), solution)
        resolved_again = resolve_paths(" ".join(list_used_paths(resolved)), solution)
        assert resolved_again == resolved._replace(skipped=())


def test_many_unused_answers_share_one_message():
    paths = " ".join(f"{index}.in {index}.ans {index}.out" for index in range(2000))
    [message] = describe_skipped(resolve_paths(paths, "sol.py").skipped)
    assert "1,992 more" in str(message)


def test_limits_are_inclusive_and_exclude_oversized_files():
    oversized = layout.MAX_TEST_BYTES + 1
    layout.check_limits(100, [[2**20, oversized]] * 5000, 5000 * 2**20)
    for arguments, expected in [
        ((101, [], 0), "101 generators"),
        ((1, [[1]] * 5001, 2**20), "5,001"),
        ((1, [[2**20, 1]], 2**20), "take 2 MB"),
    ]:
        with pytest.raises(InputError, match=expected):
            layout.check_limits(*arguments)
