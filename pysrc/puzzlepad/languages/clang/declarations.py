"""Makes a program see only the library names that its headers declare under GCC.

Here every C++ program starts with the whole standard library, precompiled, and the C library is not
glibc. So an identifier that GCC would leave undeclared is renamed, `map` to `map$`. Declaring it
then conflicts with nothing, and using it without a declaration is an error, as under GCC.

gcc_names.json, which sitegen/compiler/gcc_names.py generates, has two fields:

    units   "STANDARD HEADER" for each header that was probed. An empty HEADER is no header at all
    names   a hexadecimal bit mask over `units`, and the entries that those units provide

An entry is a macro, a global name, `std::NAME`, `std::ranges::NAME` or `defined NAME`. The last
means that `std::NAME` is a complete type, or has its usual overload.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from puzzlepad.core.messages import read_package_text
from puzzlepad.languages.clang.commands import CompileSettings
from puzzlepad.languages.clang.widening import scan_tokens
from puzzlepad.languages.includes import find_included_names

_UNDECLARED_SUFFIX = "$"
_INCOMPLETE_SUFFIX = "$$"  # judge/placeholders.h declares these names.
_USING_STD = re.compile(r"using\s+namespace\s+std\b")
_STRINGIFYING_MACRO = re.compile(r"(?m)^[ \t]*#[ \t]*define(?:\\\n|.)*#")
# Range-based `for` and structured bindings look these up without naming them.
_IMPLICIT_MEMBERS = {"begin", "end", "get"}
# A variable may hide a global struct of the same name.
_STRUCT_TAGS = {"tm", "timespec", "lconv"}
_EXPRESSION_KEYWORDS = {
    "return",
    "else",
    "do",
    "case",
    "new",
    "delete",
    "throw",
    "and",
    "or",
    "not",
}


class _Occurrence(NamedTuple):
    name: str
    end: int  # The offset in the source just after the name.
    scope: str | None  # The prefix of its table entry, or None for a member of any other scope.
    previous: str
    following: list[str]  # The next two tokens.

    @property
    def follows_type_name(self) -> bool:
        return self.previous.isidentifier() and self.previous not in _EXPRESSION_KEYWORDS

    @property
    def may_be_declaration(self) -> bool:
        is_after_type = self.follows_type_name or self.previous in ("*", "&", ">", ",", "{", "}")
        return self.scope == "" and is_after_type and self.following[:1] != ["<"]


class Declarations:
    """The names that GCC declares for a program. `texts` are its source and the user's headers."""

    def __init__(self, texts: Iterable[str], settings: CompileSettings) -> None:
        self._text = "\n".join(texts)
        self._headers = find_included_names(self._text)
        self._standard = (settings.standard or "") if settings.is_cpp else "c17"

    @property
    def can_hide_names(self) -> bool:
        """Whether the table covers every included header, and they declare only part of the
        library.
        """
        if self._standard == "c17" or "bits/stdc++.h" in self._headers:
            return False
        has_options = "_GLIBCXX_" in self._text  # Debug mode includes further headers.
        units = {f"{self._standard} {header}" for header in self._headers}
        return not has_options and units <= _load_table()[0].keys()

    def is_missing(self, name: str) -> bool:
        """Whether GCC provides `name`, given that the compiler here has not found it."""
        qualified_uses = len(re.findall(rf"\bstd\s*::\s*{re.escape(name)}\b", self._text))
        is_qualified = qualified_uses == len(re.findall(rf"\b{re.escape(name)}\b", self._text))
        is_in_scope = is_qualified or bool(_USING_STD.search(self._text))
        is_global = self._has_entry(name) and not is_qualified
        return is_global or (is_in_scope and self._has_entry(f"std::{name}"))

    def find_conflicts(self, candidates: Collection[str]) -> set[str]:
        """Returns the `candidates` that the program declares, and that GCC allows it to declare."""
        # `#define y1 other` before the includes renames the library's declaration.
        preamble = self._text[: max(0, self._text.rfind("include"))]
        redirected = set(re.findall(r"#[ \t]*define[ \t]+(\w+)", preamble))
        uses_std = _USING_STD.search(self._text)

        def is_declarable(name: str) -> bool:
            is_global = self._has_entry(name) and name not in _STRUCT_TAGS
            is_taken = is_global or (uses_std and self._has_entry(f"std::{name}"))
            return name in redirected or not is_taken

        return {
            occurrence.name
            for occurrence in _list_occurrences(self._text)
            if occurrence.name in candidates
            and occurrence.may_be_declaration
            and is_declarable(occurrence.name)
        }

    def rename_identifiers(
        self,
        source: str,
        *,
        hides_undeclared: bool,
        conflicts: Collection[str],
        members: Collection[str],
    ) -> str:
        """Returns `source` with a suffix on each renamed identifier.

        It renames the unqualified names in `conflicts`, the member names in `members` and, if
        `hides_undeclared`, every library name that GCC would leave undeclared.
        """
        if not hides_undeclared and not conflicts:
            return source
        occurrences = list(_list_occurrences(source))
        exempt = _find_unsafe_renames(source, occurrences)
        overloaded = {occurrence.name for occurrence in occurrences if occurrence.follows_type_name}
        pieces, start = [], 0
        for occurrence in occurrences:
            if (
                occurrence.name in (members if occurrence.scope is None else conflicts)
                and not occurrence.scope
            ):
                suffix = _UNDECLARED_SUFFIX
            elif (
                hides_undeclared
                and occurrence.scope is not None
                and (occurrence.scope or occurrence.name not in exempt)
            ):
                suffix = self._choose_suffix(
                    occurrence, is_overloaded=occurrence.name in overloaded
                )
            else:
                continue
            pieces += [source[start : occurrence.end], suffix]
            start = occurrence.end
        return "".join(pieces) + source[start:]

    def _choose_suffix(self, occurrence: _Occurrence, *, is_overloaded: bool) -> str:
        name, scope = occurrence.name, occurrence.scope
        entries = [scope + name] if scope else [name, f"std::{name}"]
        if not any(map(self._has_entry, entries)):
            return _UNDECLARED_SUFFIX if any(map(self._is_in_library, entries)) else ""
        definition = f"defined {name}"
        is_incomplete = self._is_in_library(definition) and not self._has_entry(definition)
        if not is_incomplete or scope == "std::ranges::":
            return ""
        if name in ("min", "max"):  # Only the overload for an initializer list is missing.
            return _UNDECLARED_SUFFIX * (occurrence.following == ["(", "{}"] and not is_overloaded)
        return _INCOMPLETE_SUFFIX

    def _has_entry(self, entry: str) -> bool:
        return bool(_load_table()[1].get(entry, 0) & self._unit_mask)

    def _is_in_library(self, entry: str) -> bool:
        """Whether any header provides `entry` in this standard. `bool` is an entry only in C."""
        return bool(_load_table()[1].get(entry, 0) & self._standard_mask)

    @cached_property
    def _standard_mask(self) -> int:
        bits = _load_table()[0]
        return sum(bit for unit, bit in bits.items() if unit.startswith(f"{self._standard} "))

    @cached_property
    def _unit_mask(self) -> int:
        bits = _load_table()[0]
        return sum(bits.get(f"{self._standard} {header}", 0) for header in {"", *self._headers})


def restore_names(message: str) -> str:
    """Removes the suffixes of renamed identifiers from a compiler's or a program's `message`."""
    message = re.sub(r"(\$'[^;\n]*); did you mean .*", r"\1", message)
    return re.sub(r"(?<=\w)\$\$?(?![\w$])", "", message)


@cache
def _load_table() -> tuple[dict[str, int], dict[str, int]]:
    """Returns the bit of each unit and the mask of each entry, from gcc_names.json."""
    table = json.loads(read_package_text("languages/clang/gcc_names.json"))
    masks: dict[str, int] = {}
    for mask, entries in table["names"].items():
        masks |= dict.fromkeys(entries.split(","), int(mask, 16))
    return {unit: 1 << index for index, unit in enumerate(table["units"])}, masks


def _list_occurrences(source: str) -> Iterator[_Occurrence]:
    """Yields every identifier of `source` outside comments, strings and pragmas."""
    source = re.sub(r"(?m)^[ \t]*#[ \t]*pragma.*", lambda line: " " * len(line[0]), source)
    tokens = [token for token in scan_tokens(source) if token[0] != "\n"]
    lexemes = ["", "", *(token[0] for token in tokens)]
    for index, token in enumerate(tokens, 2):
        if not token[0].isidentifier():
            continue
        qualifier, previous = lexemes[index - 2 : index]
        scope: str | None = ""
        if previous in (".", "->") and qualifier != ".":
            scope = None
        elif previous == "::" and qualifier not in _EXPRESSION_KEYWORDS:
            named_scopes = {"std": "std::", "ranges": "std::ranges::"}
            is_qualified = qualifier.isidentifier() or qualifier in (">", ")")
            scope = named_scopes.get(qualifier) if is_qualified else ""
        following = lexemes[index + 1 : index + 3]
        if following == ["(", "{"] and _is_only_argument(lexemes, index + 2):
            following = ["(", "{}"]
        yield _Occurrence(token[0], token.end(), scope, previous, following)


def _is_only_argument(lexemes: list[str], brace_index: int) -> bool:
    depth = 0
    for index in range(brace_index, len(lexemes) - 1):
        depth += (lexemes[index] == "{") - (lexemes[index] == "}")
        if not depth:
            return lexemes[index + 1] == ")"
    return False


def _find_unsafe_renames(source: str, occurrences: list[_Occurrence]) -> set[str]:
    """Returns the user's names that may also be reached by stringification or member lookup."""
    declared = {occurrence.name for occurrence in occurrences if occurrence.may_be_declaration}
    if _STRINGIFYING_MACRO.search(source):
        return declared
    members = {occurrence.name for occurrence in occurrences if occurrence.scope is None}
    return declared & (members | _IMPLICIT_MEMBERS)
