"""The programming languages that the page and the command line support."""

from typing import NamedTuple

# The file suffixes of every language that the command line builds. The first is the default.
SUFFIXES_BY_LANGUAGE = {
    "cpp": (".cpp", ".cc", ".cxx", ".c++"),
    "c": (".c",),
    "python": (".py",),
    "java": (".java",),
    "rust": (".rs",),
}
LANGUAGE_BY_SUFFIX = {
    suffix: name for name, suffixes in SUFFIXES_BY_LANGUAGE.items() for suffix in suffixes
}


class BrowserLanguage(NamedTuple):
    title: str
    suffix: str
    standards: tuple[str, ...] = ()  # The first is the default.


BROWSER_LANGUAGES = {
    "python": BrowserLanguage("Python", SUFFIXES_BY_LANGUAGE["python"][0]),
    "cpp": BrowserLanguage("C++", SUFFIXES_BY_LANGUAGE["cpp"][0], ("c++20", "c++17", "c++23")),
    "c": BrowserLanguage("C", SUFFIXES_BY_LANGUAGE["c"][0]),
}


def get_language(file_name: str) -> str | None:
    return LANGUAGE_BY_SUFFIX.get(f".{file_name.lower().rpartition('.')[2]}")


def get_browser_language(file_name: str) -> str | None:
    name = get_language(file_name)
    return name if name in BROWSER_LANGUAGES else None
