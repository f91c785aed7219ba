"""Rewrites source code so that it has the same meaning in wasm32 as on a 64-bit judge.

Line numbers are preserved, so that diagnostics and faults refer to the user's own lines.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

_TOKEN = re.compile(
    r"""
    (?P<gap> (?: //(?:\\\n|.)* | /\*[\s\S]*?(?:\*/|\Z) | \#[ \t]*include.* | \\\n | [ \t\r] )+ )
  | (?P<text> (?:u8|[uUL])? (?: R"(?P<mark>[^\s(]{0,16})\([\s\S]*?(?:\)(?P=mark)"|\Z)
                              | "(?:\\[\s\S]|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? ) )
  | (?P<number> \.?\d (?:[eEpP][+-]|'?[\w.])* )
  | \w+ | -> | :: | \+\+ | -- | [\s\S]
    """,
    re.VERBOSE,
)
_LONG_LITERAL = re.compile(r"([\d']+|0[xXbB][\da-fA-F']+)([uU]?)[lL]([uU]?)")
_LONG_FORMAT = r"(%%|%[-+ #*.\d]*)(?:[{}](?=[diouxX])|ll(?=[fg]))"
_SPECIFIERS = {"long", "double", "int", "signed", "unsigned", "const", "volatile", "static"}

_LONG_NAMES = {
    **{f"{name}l": f"{name}ll" for name in ("ato", "sto", "stou", "strto", "strtou")},
    **{f"__builtin_{name}l": f"__builtin_{name}ll" for name in ("clz", "ctz", "ffs", "parity")},
    **{f"l{name}": f"ll{name}" for name in ("abs", "round", "roundl", "rint", "div", "div_t")},
    **{f"{sign}int_fast32_t": f"{sign}int_fast64_t" for sign in ("", "u")},
    "__builtin_popcountl": "__builtin_popcountll",
    "to_ulong": "to_ullong",
    "LONG_MAX": "LLONG_MAX",
    "LONG_MIN": "LLONG_MIN",
    "ULONG_MAX": "ULLONG_MAX",
}
_SIZE_NAMES = {
    **dict.fromkeys(("size_t", "uintptr_t"), "uint64_t"),
    **dict.fromkeys(("ssize_t", "ptrdiff_t", "intptr_t"), "int64_t"),
    **dict.fromkeys(("SSIZE_MAX", "PTRDIFF_MAX"), "INT64_MAX"),
    "SIZE_MAX": "UINT64_MAX",
}
# The compiler predefines these macros, so a C program needs no further header.
_C_SIZE_NAMES = {
    name: f"__{wide.upper()}__".replace("_T__", "_TYPE__") for name, wide in _SIZE_NAMES.items()
}
_SIZE_METHODS = {"size", "length", "count", "find", "rfind"} | {
    f"find_{end}{negation}_of" for end in ("first", "last") for negation in ("", "_not")
}
_HASH_OBJECT = re.compile(r"hash < (?P<type>[\w: ]+) > [\w({]")
_POSTFIX_OPERATORS = {".", "->", "[", "(", "++", "--"}  # These follow an object, never a size.
WIDEN_SUFFIX = "->*__wide()"  # See judge/sizes.h.


def widen_types(source: str, *, is_cpp: bool, widens_sizes: bool) -> str:
    """Returns `source` with a 64-bit `long`, and with a return type for `main`.

    If `widens_sizes`, sizes get 64 bits too, so that `v.size() - 1` is -1 in a `long long`. That
    can cause type errors, in which case the caller retries without it.
    """
    tokens = list(_TOKEN.finditer(source))
    pieces = [token[0] for token in tokens]
    positions = [position for position, token in enumerate(tokens) if token.lastgroup != "gap"]
    lexemes = [pieces[position] for position in positions]
    names = _LONG_NAMES | ((_SIZE_NAMES if is_cpp else _C_SIZE_NAMES) if widens_sizes else {})
    formats = re.compile(_LONG_FORMAT.format("lLqzt" if widens_sizes else "lLq"))
    for index, (position, lexeme) in enumerate(zip(positions, lexemes, strict=True)):
        if lexeme == "long" and _is_lone_long(lexemes, index):
            pieces[position] = "long long"
        elif lexeme == "main" and is_cpp and _lacks_return_type(lexemes, index):
            pieces[position] = "signed main"
        elif lexeme.startswith('"'):
            pieces[position] = formats.sub(_widen_format, lexeme)
        elif literal := _LONG_LITERAL.fullmatch(lexeme):
            pieces[position] = literal.expand(r"\1\2\3LL")
        else:
            pieces[position] = names.get(lexeme, lexeme)
    if widens_sizes:
        replacements = _replace_cpp_sizes(lexemes) if is_cpp else _replace_c_sizes(lexemes)
        for index, replacement in replacements:
            pieces[positions[index]] = replacement
    return "".join(pieces)


def mentions_size_type(lexemes: set[str]) -> bool:
    """Whether a program with `lexemes` can observe the width of `size_t` without overflow."""
    return not lexemes.isdisjoint({*_SIZE_NAMES, "size_type", "npos"})


def scan_tokens(source: str) -> list[re.Match[str]]:
    """All tokens but comments, `#include` lines and spaces. A newline is a token."""
    return [token for token in _TOKEN.finditer(source) if token.lastgroup != "gap"]


def collect_tokens(source: str) -> set[str]:
    """Returns the distinct tokens of `source`, excluding comments, strings and numbers."""
    return {match[0] for match in _TOKEN.finditer(source) if not match.lastgroup}


def _is_lone_long(lexemes: list[str], index: int) -> bool:
    """Whether the `long` at `index` has no other `long` or `double` in its type specifier."""
    for step in (-1, 1):
        neighbour_index = index + step
        while 0 <= neighbour_index < len(lexemes) and lexemes[neighbour_index] in _SPECIFIERS:
            if lexemes[neighbour_index] in ("long", "double"):
                return False
            neighbour_index += step
    return True


def _lacks_return_type(lexemes: list[str], index: int) -> bool:
    if lexemes[index + 1 : index + 2] != ["("]:
        return False
    before = lexemes[:index]
    if before.count("{") != before.count("}"):
        return False
    while before and before[-1] == "\n":
        before.pop()
    last_line = before[len(before) - before[::-1].index("\n") :] if "\n" in before else before
    follows_directive = last_line[:1] == ["#"] and len(before) < index
    return not before or before[-1] in (";", "}") or follows_directive


def _widen_format(match: re.Match[str]) -> str:
    if match[1] == "%%":
        return match[0]
    return match[1] + ("L" if match[0].endswith("ll") else "ll")


def _replace_cpp_sizes(lexemes: list[str]) -> Iterator[tuple[int, str]]:
    """The index and the new text of each token whose replacement depends on its context."""
    for index in _find_size_expression_ends(lexemes):
        yield index, lexemes[index] + WIDEN_SUFFIX
    pairs = set(pairwise(lexemes))
    declares_size_type = any(lexeme == "size_type" and before != "::" for before, lexeme in pairs)
    declares_hash = any(
        lexeme == "hash" and (before in ("struct", "class") or before in _SPECIFIERS)
        for before, lexeme in pairs
    )
    is_in_template_head = False
    for index, lexeme in enumerate(lexemes):
        if lexeme in ("template", ">", "(", "{", ";"):
            is_in_template_head = lexeme == "template"
        elif lexeme == "size_t" and is_in_template_head:
            yield index, lexeme  # Deducing an `array` or `bitset` size needs the real size_t.
        elif lexeme == "size_type" and (not declares_size_type or lexemes[index - 2] == "string"):
            yield index, "__wide_size_type"
        elif lexeme == "hash" and _is_hash_object(lexemes, index, declares_hash=declares_hash):
            yield index, "__wide_hash"


def _is_hash_object(lexemes: list[str], index: int, *, declares_hash: bool) -> bool:
    """Whether `lexemes[index]` starts `hash<T>()`, `hash<T>{}` or `hash<T> name`."""
    match = _HASH_OBJECT.match(" ".join(lexemes[index : index + 9]))
    return bool(match and (not declares_hash or match["type"].endswith(("string", "long", "int"))))


def _replace_c_sizes(lexemes: list[str]) -> Iterator[tuple[int, str]]:
    """Like `_replace_cpp_sizes`, but casts each `strlen` call: C has no operator overloading."""
    open_parentheses: list[int] = []
    for index, lexeme in enumerate(lexemes):
        if lexeme == "(":
            open_parentheses.append(index)
        elif (
            lexeme == ")"
            and open_parentheses
            and lexemes[(start := open_parentheses.pop()) - 1] == "strlen"
        ):
            before = lexemes[start - 2]
            if before in ("return", "else") or not before.isidentifier():
                yield start - 1, "((unsigned long long)strlen"
                yield index, "))"


def _find_size_expression_ends(lexemes: list[str]) -> Iterator[int]:
    """Yields the index of the last token of each expression that may be a size."""
    open_parentheses: list[int] = []
    for index, lexeme in enumerate(lexemes):
        if lexeme == "(":
            open_parentheses.append(index)
            continue
        if lexeme == ")" and open_parentheses:
            start = open_parentheses.pop()
            preceding_token, name = lexemes[start - 2], lexemes[start - 1]
            is_size = name in _SIZE_METHODS and preceding_token in (".", "->")
            is_size |= name == "strlen" and preceding_token not in ("int", "size_t")
        else:
            is_size = lexeme == "npos" and lexemes[index - 1] in ("::", ".")
        if is_size and "".join(lexemes[index + 1 : index + 2]) not in _POSTFIX_OPERATORS:
            yield index


def replace_identifiers(source: str, names: Mapping[str, str]) -> str:
    """Replaces each key of `names`, and any `std::` before it. Member names are not replaced."""
    pieces = [match[0] for match in _TOKEN.finditer(source)]
    for position, piece in enumerate(pieces):
        before = pieces[max(0, position - 2) : position]
        if piece in names and before == ["std", "::"]:
            pieces[position - 2 : position + 1] = "", "", names[piece]
        elif piece in names and before[-1:] not in (["."], ["->"]):
            pieces[position] = names[piece]
    return "".join(pieces)
