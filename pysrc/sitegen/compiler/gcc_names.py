"""Regenerates the table of the names that each header declares under GCC, from the local GCC.

    PYTHONPATH=pysrc .venv/bin/python -m sitegen.compiler.gcc_names

The table is committed, so the build needs no GCC. puzzlepad/languages/clang/declarations.py reads
it, and describes its format.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from sitegen.toolchain import ROOT

_TABLE = ROOT / "pysrc/puzzlepad/languages/clang/gcc_names.json"
_BITS_HEADER = ROOT / "site/execution/languages/cpp/runtime/include/bits/stdc++.h"
_STANDARDS = ("c17", "c++17", "c++20", "c++23")
_C_HEADERS = (
    *("assert.h", "ctype.h", "errno.h", "fcntl.h", "float.h", "inttypes.h", "limits.h"),
    *("malloc.h", "math.h", "memory.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h"),
    *("stdio.h", "stdlib.h", "string.h", "strings.h", "time.h", "unistd.h"),
    *("sys/mman.h", "sys/resource.h", "sys/stat.h", "sys/time.h", "sys/types.h"),
)
# Reserved names, and families that contest code neither uses nor redeclares.
_OMITTED_NAME = re.compile(
    r"^_(?!_(?:gcd|lg)$)|^(?:pthread|atomic|posix|sched|sig|si|sys|cpu|clone|adj|sta|mod|fpe|ill|lc)_"
    r"|_[lr]$|f(?:32|64|128)|^(?-i:PRI|SCN)(?![du]64)|^(?-i:SYS|SIG|REG|SEGV|BUS|POLL|CLD)",
    re.IGNORECASE,
)
# A header may declare these without defining the class, or without its common overload.
_USAGE_PROBES = {
    **{f"{prefix}{kind}stream": "" for prefix in ("", "i", "o") for kind in ("string", "f")},
    "tuple": "<int>",
    "array": "<int, 1>",
    "find": "((int *)0, (int *)0, 0)",
    "max": "({1, 2, 3})",
    "min": "({1, 2, 3})",
}
_NAMESPACES = {"chrono", "literals", "numbers", "placeholders", "ranges", "this_thread", "views"}
_KEYWORDS = set(
    """alignas alignof and asm auto bool break case catch char char8_t char16_t char32_t class
    concept const consteval constexpr constinit const_cast continue co_await co_return co_yield
    decltype default delete do double dynamic_cast else enum explicit extern false float for friend
    goto if inline int long mutable namespace new noexcept not nullptr operator or private protected
    public register reinterpret_cast requires restrict return short signed sizeof static
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid
    typename typeof union unsigned using virtual void volatile wchar_t while""".split()  # noqa: SIM905
)


def _run_gcc(standard: str, source: str, *options: str) -> subprocess.CompletedProcess[str]:
    language = "c++" if "++" in standard else "c"
    command = ["gcc", f"-x{language}", f"-std=gnu{standard[1:]}", "-O2", "-w", *options, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def _list_probes(standard: str, identifiers: set[str]) -> dict[str, str]:
    """Maps each table entry to a line that compiles only if the header provides that entry."""
    if "++" not in standard:
        # An enumerator conflicts with any earlier declaration. `list_names` inverts the result.
        return {name: f"enum {{ {name} }};" for name in identifiers}
    probes: dict[str, str] = {}
    for name in identifiers:
        for scope in ("", "std::", "std::ranges::"):
            probes[scope + name] = f"namespace probe{len(probes)} {{ using ::{scope}{name}; }}"
    for name in _NAMESPACES & identifiers:
        probes[f"std::{name}"] = f"namespace probe_{name} = std::{name};"
    for name in _USAGE_PROBES.keys() & identifiers:
        probes[f"defined {name}"] = f"int probe_{name} = sizeof(std::{name}{_USAGE_PROBES[name]});"
    return probes


def list_names(standard: str, header: str) -> set[str] | None:
    """Returns the table's entries for `header`, or None if the local GCC lacks it."""
    include = f"#include <{header}>\n" if header else ""
    preprocessed = _run_gcc(standard, include, "-E", "-P")
    if preprocessed.returncode:
        return None
    definitions = re.findall(r"#define (\w+)(.*)", _run_gcc(standard, include, "-E", "-dM").stdout)
    macros = {name for name, _ in definitions if not _OMITTED_NAME.search(name)}
    tokens = set(re.findall(r"\b[A-Za-z_]\w*", preprocessed.stdout)) - macros - _KEYWORDS
    probes = _list_probes(standard, {name for name in tokens if not _OMITTED_NAME.search(name)})
    source = include + '#line 1 "probes"\n' + "\n".join(probes.values())
    log = _run_gcc(standard, source, "-fsyntax-only", "-fno-diagnostics-show-caret").stderr
    failed_lines = {int(line) for line in re.findall(r"(?m)^probes:(\d+):\d+: error", log)}
    is_inverted = "++" not in standard
    return macros | {
        entry for line, entry in enumerate(probes, 1) if (line in failed_lines) == is_inverted
    }


def write_table(path: Path) -> None:
    cpp_headers = ("bits/stdc++.h", *re.findall(r"#include <(.*)>", _BITS_HEADER.read_text()))
    units: list[str] = []
    masks: dict[str, int] = defaultdict(int)
    for standard in _STANDARDS:
        for header in ("", *_C_HEADERS, *(cpp_headers if "++" in standard else ())):
            names = list_names(standard, header)
            if names is not None:
                for name in names:
                    masks[name] |= 1 << len(units)
                units.append(f"{standard} {header}")
    groups = defaultdict(list)
    for name, mask in sorted(masks.items()):
        groups[f"{mask:x}"].append(name)
    table = {"units": units, "names": {mask: ",".join(names) for mask, names in groups.items()}}
    path.write_text(json.dumps(table, indent=2) + "\n")


if __name__ == "__main__":
    write_table(_TABLE)
