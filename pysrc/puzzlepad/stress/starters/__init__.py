"""Starter sources for the user, which the build embeds in the page.

They are text files, so that tools do not treat them as modules of this package.
"""

from puzzlepad.core.messages import Message, read_package_text
from puzzlepad.languages import BROWSER_LANGUAGES

GENERATORS = ("array", "string", "permutation", "grid", "tree", "graph", "cases")
ROLES = ("solution", "reference", "validator", "checker", "generator")

# The paths of each sample's input and answer.
WORKED_SAMPLES = (("sample1.in", "sample1.out"), ("sample2.in", "sample2.out"))

_WORKED_FILES = ("sol.py", "brute.py", "gen.py", "validator.py")
_COMMENT_PLACEHOLDERS = ("statement", "idea", "reference", "generator", "validator")


def load_generator(name: str) -> str:
    """Returns the Python generator `name`. Its title is the message `picture.starter.<name>`."""
    return _read_source(f"generators/{name}.py")


def load_template(role: str, language: str) -> str:
    """Returns a new file's source. All roles form a passing problem in any mix of languages."""
    return _read_source(f"templates/{role}{BROWSER_LANGUAGES[language].suffix}")


def load_worked_problem(lang: str = "en") -> dict[str, str]:
    """Returns the files of an example problem, whose solution is wrong.

    Its title is the message `picture.worked`. Each file has placeholders for its comments, which
    are localized to `lang`.
    """
    comments = {
        placeholder: Message(f"worked.{placeholder}")
        .render(lang)
        .replace("\n", "\n# ")
        .replace("# \n", "#\n")
        for placeholder in _COMMENT_PLACEHOLDERS
    }
    return {name: _read_source(f"worked/{name}").format_map(comments) for name in _WORKED_FILES}


def load_worked_samples() -> dict[str, str]:
    """Returns the files of the example problem's samples, which its wrong solution passes."""
    return {path: _read_source(f"worked/{path}") for paths in WORKED_SAMPLES for path in paths}


def _read_source(path: str) -> str:
    return read_package_text(f"stress/starters/{path}.txt")
