"""Parses Clang's log, and distinguishes a program's errors from this compiler's limitations."""

import re
from typing import Literal, TypedDict

from puzzlepad.core.messages import Message

MAX_DIAGNOSTIC_COUNT = 10

_LOG_ENTRY = re.compile(r"^(\S+?):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)", re.MULTILINE)
_WARNING_FLAG_SUFFIX = re.compile(r" \[-W[^]]*\]$")
_ZERO_INITIALIZED_ARRAY = re.compile(
    r"(\w+)\s*((?:\[[^]]+\]\s*)+)=?\s*\{[\s{]*(?:0L*|0\.0*|false)?[\s,}]*\}"
)
_CONFLICT = re.compile(
    "ambiguous|redefinition|redeclar|conflict|differ|follows non-static|expanded from macro"
)
_UNDECLARED = re.compile(
    r"(?:undeclared identifier|unknown type name|no template named) '([\w$]+)'"
    r"|named '([\w$]+)' in (?:namespace 'std|the global)|(\w+\$\$)|symbol: (\w+)$"
)
_MATH_FUNCTION = (
    r"(?:a?(?:sin|cos|tan)2?|sqrt|cbrt|pow|exp2?|log(?:2|10)?|ceil|floor|round|f?abs)[fl]?"
)
_LINUX_FUNCTION = (
    r"(?:fork|pipe|exec\w+|syscall|alarm|sigaction|setitimer|\w*(?:set|long)jmp|__libc\w+)"
)
_PB_DS_NAME = (
    r"(?:\w+_(?:tree|hash|heap|trie|update|invalidation)_(?:tag|guarantee)|lu_\w+_policy"
    r"|container_traits|basic_(?:branch|hash_table)|null_mapped_type|null_tree_node_update)"
)
# Members of the standard containers that g++'s pb_ds containers lack too.
_MISSING_PB_DS_MEMBER = re.compile(
    r"no member named '(?:at|back|cr?(?:begin|end)|contains|count|emplace\w*|equal_range|extract"
    r"|front|merge|pop\w*|push\w*|reserve|top)' in '(?:__gnu_pbds::)?(?:tree|\w\w_hash_table)<"
)

# Errors for code that g++ on Linux accepts, keyed by their `cpp.build_error` message.
_UNSUPPORTED_PATTERNS = {
    "gnu_library": r"__gnu_(?:pbds|cxx)|judge/pb_ds/|'(?:ext|tr[12]|bits|debug)/.* file not found"
    r"|no (?:member|template|type) named '(?:_[A-Z_]\w+|tr[12])' in (?:namespace )?'(?:std|bitset)"
    r"|undeclared identifier '_Rb_tree"
    rf"|(?:identifier|type name|template named) '{_PB_DS_NAME}'",
    "processor": r"'(?:_mm\d*_|__m\d|__builtin_ia32|_[a-z]+_u(?:32|64)|__rdtsc)"
    r"|intrin\.h' file not found|\basm\b|invalid instruction",
    "system": r"'(?:sys|linux|asm)/.* file not found"
    rf"|(?:identifier '|symbol: ){_LINUX_FUNCTION}\b|Setjmp"
    r"|no matching function.*\n\S*judge/placeholders\.h",
    "address_space": r"array is too large|type .* is too large",
    "gcc_only": r"variable-sized object may not be initialized"
    r"|'auto' not allowed in function prototype"
    rf"|non-constexpr function '{_MATH_FUNCTION}(?:<.*>)?' cannot be used"
    r"|function signature mismatch",
}


class Diagnostic(TypedDict):
    line: int
    column: int
    severity: Literal["error", "warning"]
    text: str


def parse_diagnostics(
    log: str, file: str, severity: Literal["error", "warning"]
) -> list[Diagnostic]:
    """Returns the diagnostics of `severity` in `log`, at their lines of `file`.

    A diagnostic inside a header is assigned to the line of `file` that its notes name.
    """
    diagnostics: dict[tuple[int, str], Diagnostic] = {}
    text = None
    for path, line, column, kind, error_text in _LOG_ENTRY.findall(log):
        if kind != "note":
            text = _WARNING_FLAG_SUFFIX.sub("", error_text) if kind == severity else None
        if text and path == file:
            entry = Diagnostic(line=int(line), column=int(column), severity=severity, text=text)
            diagnostics.setdefault((int(line), text), entry)
            text = None
    return list(diagnostics.values())[:MAX_DIAGNOSTIC_COUNT]


def find_unsupported_feature(log: str, source: str, *, is_cpp: bool) -> Message | None:
    """Describes the compiler limitation behind the first error in `log`, if there is one.

    Later errors are ignored, since they may be consequences of the first.
    """
    first_error = _get_first_error(log)
    error_text = re.sub(r".*error: ", "", first_error.partition("\n")[0])
    if _MISSING_PB_DS_MEMBER.search(error_text):
        return None
    for name, pattern in _UNSUPPORTED_PATTERNS.items():
        if re.search(pattern, first_error):
            return Message(f"cpp.build_error.{name}", detail=error_text)
    is_nested = "function definition is not allowed" in first_error and "expected '}'" not in log
    constant = re.search(r"initializer of '(\w+)' is not a constant", first_error)
    is_folded = constant and re.search(rf"\b{constant[1]}\s*=[^;]*\b{_MATH_FUNCTION}\s*\(", source)
    if (is_nested and not is_cpp) or is_folded:
        return Message("cpp.build_error.gcc_only", detail=error_text)
    return None


def list_conflicting_names(log: str, source: str, file: str) -> set[str]:
    """The identifiers in errors that a library's declaration or symbol may have caused."""
    names = set(re.findall(r"(?:duplicate symbol|(?:type|signature) mismatch): (\w+)", log))
    lines = source.encode().split(b"\n")  # A column counts bytes.
    for error in _list_errors(log):
        if "/usr/" not in error or not _CONFLICT.search(error):
            continue
        names |= set(re.findall(r"'(\w+)'", error))
        for path, line, column, _, _ in _LOG_ENTRY.findall(error):
            if path == file and int(line) <= len(lines):
                rest = lines[int(line) - 1][int(column) - 1 :].decode(errors="replace")
                names |= set(re.findall(r"^\w+", rest))
    return names


def find_undeclared_name(log: str) -> str | None:
    """Returns the name, with any suffix, that the first error calls undeclared or incomplete."""
    match = _UNDECLARED.search(_get_first_error(log).partition("\n")[0])
    return match and match[match.lastindex or 0]


def list_missing_members(log: str) -> set[str]:
    pattern = (
        r"(?:no member named|definition of|initializer|designator) '([\w$]+)'(?! in namespace)"
    )
    return set(re.findall(pattern, log))


def needs_more_constexpr_steps(log: str) -> bool:
    return bool(re.search("step limit|exceeds the limit|not a constant expression", log))


def rewrite_vla_initializers(source: str, log: str, file: str) -> str:
    """Rewrites `int a[n] = {0}`, which only g++ accepts, so that a second declarator clears it."""
    lines = source.split("\n")
    for error in parse_diagnostics(log, file, "error"):
        index = error["line"] - 1
        if "variable-sized object" in error["text"] and index < len(lines):
            cleared = r"\1\2, *__cleared_\1 = (__builtin_memset(\1, 0, sizeof \1), nullptr)"
            has_class_elements = re.search(r"\bstring\b|>\s*\w+\s*\[", lines[index])
            lines[index] = (
                lines[index]
                if has_class_elements
                else _ZERO_INITIALIZED_ARRAY.sub(cleared, lines[index])
            )
    return "\n".join(lines)


def _list_errors(log: str) -> list[str]:
    """Returns each error in `log` with its notes, and without the quoted source lines."""
    diagnostic_lines = "\n".join(re.findall(r"(?m)^\S.*(?:error|warning|note): .*", log))
    return re.findall(r"(?m)^.*error: .*(?:\n.*note: .*)*", diagnostic_lines)


def _get_first_error(log: str) -> str:
    return next(iter(_list_errors(log)), "")
