"""Finds the files that belong to other problems, where a directory holds a whole contest."""

import re
from collections.abc import Collection, Mapping, Set
from itertools import accumulate, chain, takewhile

from puzzlepad.stress.package import roles
from puzzlepad.stress.package.roles import Role

_DATA_WORDS = (
    r"(?:test|sample|example|case)s?(?:[_-]?(?:case|data|set|gen)s?)?|data|secret"
    r"|(?:in|out)(?:put)?s?|ans(?:wer)?s?|expected|(?:group|subtask)s?"
    r"|gen(?:erator)?s?|checkers?|(?:\w+_)?validators?"
)
# The name of a directory that holds a problem's tests, or the programs that make and check them.
_DATA_DIRECTORY = re.compile(rf"(?:{_DATA_WORDS})(?:[\d_-].*)?", re.IGNORECASE)
# The name of a directory that holds a part of one problem, such as its tests or its solutions.
_COMPONENT_DIRECTORY = re.compile(
    rf"(?:{_DATA_WORDS}|files|src|lib|include|utils?|tools|scripts|stress|statements?"
    r"|sol(?:ution)?s?|submissions|accepted|wrong_answer|time_limit_exceeded|run_time_error"
    r")(?:[\d_-].*)?",
    re.IGNORECASE,
)
# The stem of a program that is a tool, or another attempt at the same problem.
_AUXILIARY_STEM = re.compile(
    r"(?:template|stress|test(?:er)?|run(?:ner)?|debug|compare|wrong|rejected|wa|tle|mle)"
    r"(?:[\d_.-].*)?"
)
_ROLE_PREFIX = re.compile(
    "|".join(chain(("generator", "reference"), *roles.PROGRAM_PREFIXES.values()))
)

RolesByPath = Mapping[str, Role | None]  # Excludes the solution's own path.


def is_component_directory(name: str) -> bool:
    return bool(_COMPONENT_DIRECTORY.fullmatch(name))


def is_data_directory(name: str) -> bool:
    return bool(_DATA_DIRECTORY.fullmatch(name))


def is_directory_named_after(name: str, solution: str) -> bool:
    """Whether `name` is the stem of `solution`, or starts with it as B-Castle does for b.cpp."""
    words, stem_words = (
        re.findall(r"[^\W_]+", text) for text in (name.lower(), _get_stem(solution))
    )
    return bool(words) and stem_words in (words, words[:1])


def is_named_after(path: str, stems: Set[str]) -> bool:
    """Whether the test or helper `path` is named after one of `stems`: a1.in or gen_a.py for a."""
    role = roles.get_role(path)
    return bool(role and not stems.isdisjoint(_list_words(path, role)))


def find_other_solutions(paths: Collection[str], solution: str) -> list[str]:
    """Returns the top-level programs that may solve another problem than `solution` does.

    A `solution` whose name gives it a role, such as main.cpp, implies a directory for one problem.
    """
    if roles.get_role(solution) and not roles.has_ambiguous_role(solution):
        return []
    test_words = {
        word
        for path in paths
        if roles.get_role(path) == "test"
        for word in _list_words(path, "test")
    }

    def is_problem_name(path: str) -> bool:
        if roles.get_role(path) is None or roles.has_ambiguous_role(path):
            return True
        # Beside reflection.in, reflection.cpp is no reference. gen.py may have written gen1.in.
        stem = _get_stem(path)
        return stem in test_words and _ROLE_PREFIX.sub("", stem, count=1)[:1].isalpha()

    return [
        path
        for path in paths
        if "/" not in path
        and roles.is_program(path)
        and is_problem_name(path)
        and not _AUXILIARY_STEM.fullmatch(_get_stem(path))
        and not _is_variant(_get_stem(path), _get_stem(solution))
    ]


def get_problem_directory(program: str) -> str:
    """Returns `a/` for a/sol.cpp and a/src/sol.cpp, and an empty string for the root directory."""
    names = takewhile(
        lambda name: not _COMPONENT_DIRECTORY.fullmatch(name), program.split("/")[:-1]
    )
    return "".join(f"{name}/" for name in names)


def find_other_directories(roles_by_path: RolesByPath, solution: str) -> dict[str, str]:
    """Maps each path in another problem's directory to that directory.

    Such a directory is beside the solution's, or is below it and has a solution or a settings
    file of its own.
    """
    solution_directory = get_problem_directory(solution)
    branches = {path: _find_branch(path, solution_directory) for path in roles_by_path}
    others = {
        branch
        for path, branch in branches.items()
        if branch
        and (not branch.startswith(solution_directory) or _can_be_solution(path, roles_by_path))
    }
    directories = {path: branch for path, branch in branches.items() if branch in others}
    declared = {
        directory
        for path in roles_by_path
        if path.endswith(f"/{roles.SETTINGS_FILE}")
        and not solution.startswith(directory := path.removesuffix(roles.SETTINGS_FILE))
    }
    for path in roles_by_path if declared else ():
        parents = accumulate(f"{name}/" for name in path.split("/")[:-1])
        if parent := next(filter(declared.__contains__, parents), None):
            directories.setdefault(path, parent)
    return directories


def find_other_files(roles_by_path: RolesByPath, solution: str) -> list[str]:
    """Returns the tests and helpers named after another program: b1.in and gen_b.py for b.cpp."""
    directory = solution.rpartition("/")[0]
    siblings = [
        path
        for path in roles_by_path
        if path.rpartition("/")[0] == directory and roles.is_program(path)
    ]
    others = [path for path in siblings if roles_by_path[path] is None]
    if not others and not any(map(roles.has_ambiguous_role, siblings)):
        return []
    test_words = {
        word
        for path, role in roles_by_path.items()
        if role == "test"
        for word in _list_words(path, role)
    }
    # slowdown.cpp is another problem's solution if it is in a contest directory or has its own
    # tests.
    is_contest = bool(others) and roles.get_role(solution) != "solution"
    ambiguous = {
        path
        for path in filter(roles.has_ambiguous_role, siblings)
        if is_contest or _get_stem(path) in test_words
    }
    solution_stem = _get_stem(solution)
    stems = {
        stem
        for stem in map(_get_stem, [*others, *ambiguous])
        if not _COMPONENT_DIRECTORY.fullmatch(stem)
    }
    solution_directory = get_problem_directory(solution)

    def is_named_after_other(path: str, role: Role) -> bool:
        words = _list_words(path.removeprefix(solution_directory), role)
        # With a.cpp and a2.cpp, a1.in may be a test of either.
        matches = [word for word in words if word == solution_stem or word in stems]
        return bool(matches) and not solution_stem.startswith(matches[0])

    return [
        path
        for path, role in roles_by_path.items()
        if role
        and role not in ("solution", "header")
        and (path in ambiguous or is_named_after_other(path, role))
    ]


def _find_branch(path: str, solution_directory: str) -> str:
    """Returns the directory where `path` diverges from `solution_directory`.

    The result is empty if that is a component of a problem, such as `tests/`.
    """
    branch = ""
    for name in path.split("/")[:-1]:
        branch += f"{name}/"
        if not solution_directory.startswith(branch):
            return "" if _COMPONENT_DIRECTORY.fullmatch(name) else branch
    return ""


def _can_be_solution(path: str, roles_by_path: RolesByPath) -> bool:
    return roles_by_path[path] in ("solution", None) and roles.is_program(path)


def _is_variant(stem: str, other_stem: str) -> bool:
    """Whether one stem extends the other, as `a_slow` does. A1 and A2 are separate problems."""
    shorter, longer = sorted([stem, other_stem], key=len)
    return bool(shorter and re.fullmatch(rf"{re.escape(shorter)}(?:\d*|[ _.-]\D.*)", longer))


def _get_stem(path: str) -> str:
    return roles.get_lower_name(path).rpartition(".")[0]


def _list_words(path: str, role: Role) -> list[str]:
    """Returns the words of `path` that may name its problem, the most significant first."""
    *directories, name = path.lower().split("/")
    if role in ("test", "answer"):
        words = re.split("[_.-]", name)[:1]
        words = [name.rpartition(".")[0], *words, words[0].rstrip("0123456789")]
    else:
        words = [_ROLE_PREFIX.sub("", _get_stem(name), count=1).strip("_-")]
        # The 2 of gen2.py names no problem.
        words = [word for word in words if not word.isdecimal() or len(word) > 2]
    return list(filter(None, directories + words))
