"""Decides which file fills which role, from paths and sizes alone."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.stress.package import roles, scope
from puzzlepad.stress.package.roles import Role

MAX_TEST_BYTES = 16 * 2**20  # The limit for one input or answer file.
MAX_TOTAL_TEST_BYTES = 512 * 2**20  # All tests are held in memory.
MAX_TEST_COUNT = 5_000
MAX_GENERATOR_COUNT = 100

METADATA_FILES = ("metadata.yaml", roles.SETTINGS_FILE)
HIDDEN_NAME = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv")
_MAX_LISTED_ANSWERS = 8  # Above this count, the unused answers share one message.
_STARTUP_COSTS = {"py": 1, "java": 2}  # Relative to a native executable.


class TestPaths(NamedTuple):
    input: str
    answer: str | None


class SkippedFile(NamedTuple):
    """`cause` completes "Skipped PATH: ". The path of a directory ends in a slash."""

    path: str
    cause: Message
    is_unbuildable: bool = False  # Whether it is a program in an unsupported language.
    is_unrelated: bool = False  # Whether nothing suggests that it belongs to this problem.


class PackageLayout(NamedTuple):
    """Paths by role. If `solution` is None, the user must choose from `solution_candidates`."""

    solution: str | None = None
    solution_candidates: tuple[str, ...] = ()
    generators: tuple[str, ...] = ()
    reference: str | None = None
    validator: str | None = None
    checker: str | None = None
    headers: tuple[str, ...] = ()
    tests: tuple[TestPaths, ...] = ()
    skipped: tuple[SkippedFile, ...] = ()
    spec: str | None = None
    statement: str | None = None


def is_hidden(name: str) -> bool:
    """Whether a file or directory called `name` belongs to a tool, and is skipped silently."""
    return bool(HIDDEN_NAME.fullmatch(name))


def get_natural_key(path: str) -> list[tuple[int, str]]:
    """Returns a sort key under which 2.in precedes 10.in."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", path)]


def resolve_layout(
    sizes: Mapping[str, int],
    *,
    solution: str | None = None,
    can_build: Callable[[str], bool] = lambda _: True,
) -> PackageLayout:
    """Assigns a role to each path in `sizes`.

    `sizes` maps each path, relative and with forward slashes, to its size in bytes.
    `solution` is the user's choice, which then has no other role. It need not be in `sizes`.
    """
    visible = [path for path in sizes if not any(map(is_hidden, path.split("/")))]
    resolver = _LayoutResolver(sorted(visible, key=lambda path: (path.count("/"), path)), can_build)
    return resolver.resolve_roles(solution)


def check_limits(
    generator_count: int, test_sizes: Iterable[Iterable[int]], max_total_bytes: int
) -> None:
    """Raises InputError if a limit is exceeded. `test_sizes` has the sizes of each test's files."""
    if generator_count > MAX_GENERATOR_COUNT:
        limits = {"n": generator_count, "limit": MAX_GENERATOR_COUNT}
        raise InputError(Message("package.too_many_generators", **limits))
    # A file larger than MAX_TEST_BYTES is never loaded.
    totals = [sum(size for size in sizes if size <= MAX_TEST_BYTES) for sizes in test_sizes]
    if len(totals) > MAX_TEST_COUNT or sum(totals) > max_total_bytes:
        actual = {"n": len(totals), "size": math.ceil(sum(totals) / 2**20)}
        limits = {"limit": MAX_TEST_COUNT, "megabytes": max_total_bytes >> 20}
        raise InputError(Message("package.too_many_tests", **actual, **limits))


class _LayoutResolver:
    """`paths` are ordered by depth, then by name."""

    def __init__(self, paths: list[str], can_build: Callable[[str], bool]) -> None:
        self._roles = {path: roles.get_role(path) for path in paths}
        self._can_build = can_build
        self._skipped: list[SkippedFile] = []
        self._problem_directory = ""

    def resolve_roles(self, solution: str | None) -> PackageLayout:
        candidates = [solution] if solution else self._find_solutions()
        solution = candidates[0] if len(candidates) == 1 else None
        for path in candidates:
            self._roles.pop(path, None)
        if solution:
            self._problem_directory = scope.get_problem_directory(solution)
            self._skip_other_problems(solution)
        generators = self._choose_generators()
        reference = self._choose_program("reference")
        validator = self._choose_program("validator")
        checker = self._choose_program("checker")
        spec, statement = self._choose_document("spec"), self._choose_document("statement")
        tests = self._pair_tests()
        for path in self._list_paths("solution"):
            self._skip_unrelated_file(path, Message("package.skipped.other_solution"))
        for path in self._list_paths(None):
            if roles.get_lower_name(path) not in METADATA_FILES:
                self._skip_unrelated_file(path, Message("package.skipped.no_role"))
        return PackageLayout(
            solution=solution,
            solution_candidates=() if solution else tuple(candidates),
            generators=tuple(generators),
            reference=reference,
            validator=validator,
            checker=checker,
            headers=tuple(self._list_paths("header")),
            tests=tests,
            skipped=tuple(self._skipped),
            spec=spec,
            statement=statement,
        )

    def _list_paths(self, role: Role | None) -> list[str]:
        return [path for path, path_role in self._roles.items() if path_role == role]

    def _skip_file(self, path: str, cause: Message) -> None:
        self._skipped.append(SkippedFile(path, cause))

    def _skip_unrelated_file(self, path: str, cause: Message) -> None:
        self._skipped.append(SkippedFile(path, cause, is_unrelated=True))

    def _is_buildable(self, path: str) -> bool:
        return not path.lower().endswith(roles.UNSUPPORTED_SUFFIXES) and self._can_build(path)

    def _get_distance(self, path: str) -> tuple[bool, int]:
        """Returns a sort key: paths in the problem's directory first, and then by depth."""
        return not path.startswith(self._problem_directory), path.count("/")

    def _find_solutions(self) -> list[str]:
        """Returns the programs named as solutions, and any shallower program that has no role.

        Each subdirectory may be a separate problem, and contributes its own candidates.
        """
        programs_by_directory = defaultdict(list)
        for path, role in self._roles.items():
            if roles.is_program(path) and (
                role in ("solution", None) or roles.has_ambiguous_role(path)
            ):
                programs_by_directory[scope.get_problem_directory(path)].append(path)
        top_level = self._select_solutions(programs_by_directory.pop("", []))
        nested = [
            path
            for programs in programs_by_directory.values()
            for path in self._select_solutions(programs)
        ]
        if top_level and self._roles[top_level[0]] == "solution":
            nested = []
        elif top_level:
            nested = [path for path in nested if self._roles[path] == "solution"]
        candidates = top_level + nested
        # Drop sol.kt if a buildable sol.py exists, but not Paint.kt beside an unrelated stress.py.
        stems = {_remove_suffix(path).lower() for path in candidates if self._is_buildable(path)}
        return [
            p for p in candidates if self._is_buildable(p) or _remove_suffix(p).lower() not in stems
        ]

    def _select_solutions(self, programs: list[str]) -> list[str]:
        """Returns the shallowest solution candidates among one problem's `programs`."""
        named = [path for path in programs if self._roles[path] == "solution"]
        unnamed = [path for path in programs if self._roles[path] is None]
        candidates = named or (unnamed if len(unnamed) == 1 else programs)
        return [path for path in candidates if path.count("/") == candidates[0].count("/")]

    def _skip_other_problems(self, solution: str) -> None:
        """Skips the files of a contest's other problems, whose tests would fail `solution`."""
        directories = scope.find_other_directories(self._roles, solution)
        for directory in sorted(set(directories.values())):
            self._skip_file(directory, Message("package.skipped.other_directory"))
        for path in directories:
            del self._roles[path]
        for path in scope.find_other_files(self._roles, solution):
            del self._roles[path]
            self._skip_unrelated_file(path, Message("package.skipped.other_problem"))

    def _list_buildable(self, role: Role) -> list[str]:
        buildable = []
        for path in self._list_paths(role):
            if self._is_buildable(path):
                buildable.append(path)
            else:
                cause = Message("package.skipped.cannot_build")
                self._skipped.append(SkippedFile(path, cause, is_unbuildable=True))
        return buildable

    def _choose_generators(self) -> list[str]:
        """Returns all buildable generators at the minimum distance, and skips the others."""
        generators = sorted(self._list_buildable("generator"), key=self._get_distance)
        distances = list(map(self._get_distance, generators))
        count = distances.count(distances[0]) if distances else 0
        for path in generators[count:]:
            self._skip_file(path, Message("package.skipped.duplicate_role", path=generators[0]))
        return generators[:count]

    def _choose_program(self, role: Role) -> str | None:
        """Selects for `role` by distance, then unambiguous name, startup cost and exact name."""

        def get_rank(path: str) -> tuple[tuple[bool, int], bool, int, bool]:
            stem, _, extension = roles.get_lower_name(path).rpartition(".")
            is_secondary = not stem.startswith(roles.PROGRAM_PREFIXES[role][:3])
            is_ambiguous = is_secondary or roles.has_ambiguous_role(path)
            startup_cost = _STARTUP_COSTS.get(extension, 0)
            return self._get_distance(path), is_ambiguous, startup_cost, stem != role

        return self._choose_first(sorted(self._list_buildable(role), key=get_rank))

    def _choose_document(self, role: Role) -> str | None:
        """Selects the nearest file for `role` that can be read as text."""
        paths = []
        for path in self._list_paths(role):
            if path.lower().endswith(roles.BINARY_SUFFIXES):
                self._skip_file(path, Message("package.skipped.binary_statement"))
            else:
                paths.append(path)
        return self._choose_first(sorted(paths, key=self._get_distance))

    def _choose_first(self, paths: list[str]) -> str | None:
        chosen, *others = paths or [""]
        for path in others:
            self._skip_file(path, Message("package.skipped.duplicate_role", path=chosen))
        return chosen or None

    def _pair_tests(self) -> tuple[TestPaths, ...]:
        inputs, answers = self._list_paths("test"), self._list_paths("answer")
        names = {path: name for path in inputs + answers if (name := roles.parse_test_name(path))}
        answers_by_key = defaultdict(list)
        for path in sorted(answers, key=lambda answer: names[answer].rank):
            answers_by_key[names[path].key].append(path)
        input_stems = set(map(_remove_suffix, inputs))
        tests = []
        # Maps each unused answer to the one that supersedes it.
        replacements: dict[str, str] = {}
        for path in inputs:
            # Where A.in and a.in both exist, each takes only the answer in its own letter case.
            matches = [
                answer
                for answer in answers_by_key[names[path].key]
                if (stem := _remove_suffix(answer)) == _remove_suffix(path)
                or stem not in input_stems
            ]
            tests.append(TestPaths(path, matches[0] if matches else None))
            replacements.update((other, matches[0]) for other in matches[1:])
        used = {test.answer for test in tests}
        for path in answers:
            if path in used:
                continue
            if path not in replacements:
                self._skip_unrelated_file(path, Message("package.skipped.no_input"))
            elif len(replacements) > _MAX_LISTED_ANSWERS:
                self._skip_file(path, Message("package.skipped.duplicate_answers"))
            else:
                cause = Message("package.skipped.duplicate_answer", path=replacements[path])
                self._skip_file(path, cause)
        return tuple(tests)


def _remove_suffix(path: str) -> str:
    directory, slash, name = path.rpartition("/")
    return directory + slash + (name.rpartition(".")[0] or name)
