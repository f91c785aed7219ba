"""The stress page's configuration: role patterns, limits and starter programs."""

import re
from collections.abc import Iterable

from puzzlepad.core.messages import Message
from puzzlepad.languages import BROWSER_LANGUAGES, LANGUAGE_BY_SUFFIX, SUFFIXES_BY_LANGUAGE
from puzzlepad.rpc import import_requests
from puzzlepad.stress import starters
from puzzlepad.stress.package import layout, roles

# The name of a new file of each role.
_DEFAULT_FILE_NAMES: dict[roles.Role, str] = {
    "solution": "sol.py",
    "reference": "brute.py",
    "generator": "gen.py",
    "validator": "validator.py",
    "checker": "checker.py",
    "test": "test.in",
    "answer": "test.out",
    "header": "common.h",
    "statement": "statement.md",
    "spec": "input.spec",
}

# The example file names that Help lists for each role.
ROLE_EXAMPLES: dict[roles.Role, list[str]] = {
    "statement": [f"{roles.STATEMENT_PREFIX}*"],
    "spec": [f"*{roles.SPEC_SUFFIX}"],
    **{role: [f"{name}*" for name in names] for role, names in roles.PROGRAM_PREFIXES.items()},
    "test": ["*.in", "*.in.txt", "in1.txt", "a_input1.txt", "test*.txt", "tests/01"],
    "answer": ["*.ans", "*.out", "*.out.txt", "ans1.txt", "a_output1.txt", "tests/01.a"],
    "header": [f"*{suffix}" for suffix in roles.HEADER_SUFFIXES] + [f"{roles.LIBRARY_DIRECTORY}/*"],
}


def _join_alternatives(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"


_PROGRAM_PATTERN = ".*" + _join_alternatives((*LANGUAGE_BY_SUFFIX, *roles.UNSUPPORTED_SUFFIXES))
_WORD_GROUP = re.compile(r"\(\?P<word>(.*?)\)")


def list_role_patterns() -> list[tuple[roles.Role, str]]:
    """`roles.get_role` as JavaScript patterns, so that the page labels files before Python loads.

    The first pattern that matches a whole lower-case path gives its role.
    """
    names: list[tuple[roles.Role, str]] = [
        ("header", ".*" + _join_alternatives(roles.HEADER_SUFFIXES))
    ]
    for role, prefixes in roles.PROGRAM_PREFIXES.items():
        names.append((role, _join_alternatives(prefixes) + _PROGRAM_PATTERN))
    names.append(("spec", ".*" + re.escape(roles.SPEC_SUFFIX)))
    for naming in roles.TEST_NAME_PATTERNS:
        names += _split_naming(naming.pattern)
    names.append(("statement", f"(?!{_PROGRAM_PATTERN}$){re.escape(roles.STATEMENT_PREFIX)}.*"))
    patterns = [(role, "(?:.*/)?(?!.*/)" + name.replace("?P<", "?<")) for role, name in names]
    library = f"{roles.LIBRARY_DIRECTORY}/.*"
    return [("header", library), *patterns, ("test", roles.POLYGON_INPUT.pattern)]


def _split_naming(pattern: str) -> list[tuple[roles.Role, str]]:
    """One pattern for each alternative of the group `word`, with the role that it gives."""
    group = _WORD_GROUP.search(pattern)
    if not group:
        return [("test", pattern)]
    return [
        ("test" if word in roles.INPUT_WORDS else "answer", pattern.replace(group[0], word))
        for word in group[1].split("|")
    ]


def build_stress_config(lang: str) -> dict[str, object]:
    def describe_starter(title: str, text: str, role: str, language: str) -> dict[str, str]:
        rendered_title = Message(title).render(lang)
        return {"title": rendered_title, "text": text, "role": role, "language": language}

    templates = [
        describe_starter("code.starter", starters.load_template(role, language), role, language)
        for role in starters.ROLES
        for language in BROWSER_LANGUAGES
    ]
    generators = [
        describe_starter(
            f"picture.starter.{name}", starters.load_generator(name), "generator", "python"
        )
        for name in starters.GENERATORS
    ]
    return {
        "roles": {
            "patterns": list_role_patterns(),
            "defaultNames": _DEFAULT_FILE_NAMES,
            "program": _PROGRAM_PATTERN,
            "ambiguousName": roles.AMBIGUOUS_NAME.pattern,
            "unconfirmedMark": roles.UNCONFIRMED_MARK,
            "hiddenName": layout.HIDDEN_NAME.pattern,
            "unsafePath": import_requests.UNSAFE_PATH.pattern,
        },
        "suffixes": {
            suffix: name for name in BROWSER_LANGUAGES for suffix in SUFFIXES_BY_LANGUAGE[name]
        },
        "sourceBytes": import_requests.MAX_SOURCE_BYTES,
        "testBytes": layout.MAX_TEST_BYTES,
        # A zip may include files that are skipped.
        "zipBytes": 2 * import_requests.MAX_PAGE_TEST_BYTES,
        "starters": templates + generators,
        "worked": {
            "name": Message("picture.worked").render(lang),
            "files": starters.load_worked_problem(lang) | starters.load_worked_samples(),
        },
        "workedTests": [
            {"input": test, "answer": answer, "error": None}
            for test, answer in starters.WORKED_SAMPLES
        ],
    }
