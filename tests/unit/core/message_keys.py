"""Finds the message keys that the Python, the TypeScript and the templates ask for.

It reads them as text. A key that is put together at run time is found as a pattern, with a `*`
for each part that varies: f"hunt.title.{outcome}" is `hunt.title.*`.
"""

import re
from functools import cache

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
# Matches a wrapper function, whose first statement prefixes its key argument.
WRAPPER = re.compile(
    r"(?:def|function|const) (?P<name>\w++)[^\n(]*\((?:self, )?(?P<key>\w+)[:,].*\n?.*?"
    r"""\b(?P<wrapped>\w+)\(f?["`](?P<prefix>[\w.-]+\.)\$?\{(?P=key)\}["`]"""
)
PREFIXED_KEY = re.compile(r"""\.\$?\{\w+\}["`]""")
KEY_FUNCTIONS = ("Message", "ProofLine", "RuleOffer", "Suggestion", "t")


def find_message_keys(sources: dict[str, str], namespaces: list[str]) -> set[str]:
    """Every key given to a function that takes one, and every string that starts with an area."""
    whole_key = re.compile(rf"""["']((?:{"|".join(namespaces)})\.[\w.{{}}-]*[\w}}])["']""")
    keys = set()
    for path, text in sources.items():
        keys.update(
            _to_key_pattern(key) for key in whole_key.findall(text) if not _is_file_name(key)
        )
        for name, prefix in _find_key_prefixes(path, sources).items():
            for call in re.finditer(rf"{name}\((?<!\w{name}\()", text):
                keys.update(prefix + key for key in _resolve_first_argument(text, call.end()))
    return keys


def _is_file_name(key):
    return key.endswith((".html", ".svg", ".js", ".json", ".py", ".h"))


def _find_key_prefixes(path, sources):
    """The functions of this file that take a key, each with what it puts before the key."""
    text = sources[path]
    prefixes = dict.fromkeys(KEY_FUNCTIONS, "")
    # A puzzle's files share their wrappers. Any other file has only its own.
    puzzle_directory = re.match(r".*/puzzles/[^/]+/", path)
    others = [
        sources[file]
        for file in sources
        if puzzle_directory and file.startswith(puzzle_directory[0])
    ]
    for source in (*others, text):
        for name, _, wrapped, prefix in _find_wrappers(source):
            is_in_scope = source is text or re.search(rf"import [({{]?[\w\s,]*\b{name}\b", text)
            if wrapped in prefixes and is_in_scope:
                prefixes[name] = prefixes[wrapped] + prefix
    return prefixes


@cache
def _find_wrappers(text):
    # WRAPPER backtracks heavily, so it runs only on a text that has a prefixed key.
    return WRAPPER.findall(text) if PREFIXED_KEY.search(text) else []


def _resolve_first_argument(text, start):
    """Lists the possible values of the argument at `start`.

    A variable is traced to its assignments in the function.
    """
    if variable := re.compile(r"\s*(\w+)[,)]").match(text, start):
        function = max(text.rfind("def ", 0, start), text.rfind("function ", 0, start), 0)
        assignments = re.compile(rf"(?<!, )\b{variable[1]} = \(?").finditer(text, function, start)
        return [
            key for found in assignments for key in _list_string_literals(text, found.end(), "\n;")
        ]
    return list(_list_string_literals(text, start, ","))


def _list_string_literals(text, start, terminators):
    """The strings in the expression at `start`, but for those in brackets or in a comparison."""
    depth = 0
    start = re.compile(r"\s*").match(text, start).end()
    for token in re.compile(rf"[=!]= ?(?:{STRING})|({STRING})|[][(){{}},;\n]").finditer(
        text, start
    ):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] in terminators):
            return
        if token[1] and depth == 0:
            yield _to_key_pattern(token[1][1:-1])


def _to_key_pattern(string):
    """Replaces each interpolation in `string` with `*`, and adds one at a dot at either end."""
    return re.sub(r"\$?\{[^}]*\}|(?<=\.)$|^(?=\.)", "*", string)
