"""Hooks a generator's source of randomness, so that its choices can be recorded and forced.

A hooked generator reads the control file `puzzlepad-choices`, which holds integers:

    SEED  RECORD_COUNT  MAX_CHOICES  MAX_TRACKED  FORCED_CHOICE...

Each forced choice is clamped to its bound. A choice that is -1 or absent is derived from SEED.
The generator exits after MAX_CHOICES choices, unless that is 0. It prints its first RECORD_COUNT
choices between the bytes 1 and 2, anywhere in its output.

Only the first MAX_TRACKED choices are cached, forced or recorded. A later choice is a function of
SEED and the preceding calls, so that a huge input costs the hook little time and no memory.

The generator's own seed may come from the clock, so it determines no value. It does determine what
repeats: the same calls after the same seed, or on a copy of an engine, return the same values.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlepad.core.messages import read_package_text
from puzzlepad.languages.clang.widening import collect_tokens, replace_identifiers
from puzzlepad.stress.package.roles import is_single_generator

CONTROL_FILE_NAME = "puzzlepad-choices"
UNFORCED = -1
MAX_CHOICE = 2**63 - 1
MAX_TRACKED_CHOICES = 200_000

_RECORD = re.compile("\x01([ 0-9]*)\x02")
_C_NAMES = {"rand": "puzzlepad_rand", "srand": "puzzlepad_srand", "fclose": "puzzlepad_fclose"}
_ENGINES = {
    "mt19937": "puzzlepad_mt19937",
    "mt19937_64": "puzzlepad_mt19937_64",
    **dict.fromkeys(("default_random_engine", "minstd_rand", "minstd_rand0"), "puzzlepad_minstd"),
}
# Once `std::` is removed, argument-dependent lookup finds the hooked engine's `shuffle`.
_ENGINE_CONSUMERS = {
    "uniform_int_distribution": "puzzlepad_uniform",
    "uniform_real_distribution": "puzzlepad_uniform_real",
    "normal_distribution": "puzzlepad_normal",
    "shuffle": "shuffle",
}
_TESTLIB_OVERRIDES = {
    r"int next\(int n\)": "if (n > 0) return (int)puzzlepad_make_choice(&seed, n);",
    r"long long next\(long long n\)": (
        "if (n > 0) return (long long)puzzlepad_make_choice(&seed, n);"
    ),
    r"double next\(\)": "return puzzlepad_make_choice(&seed, 1ULL << 53) / 9007199254740992.0;",
}


class SourceVariant(NamedTuple):
    source: str
    headers: Mapping[str, str]  # The text of each header, by name.


def list_source_variants(
    name: str, source: str, language: str, headers: Mapping[str, str]
) -> list[SourceVariant]:
    """Returns the variants of the generator `name` in order of preference, the original last.

    A hook may break a C or C++ program's compilation. The driver must use the first variant that
    builds, and report only the original's build error.
    """
    original = SourceVariant(source, headers)
    if is_single_generator(name):
        return [original]
    hooked_headers = {header: hook_header(text) for header, text in headers.items()}
    variant = SourceVariant(hook_source(name, source, language), hooked_headers)
    return [original] if variant == original else [variant, original]


def make_control_file(
    seed: int, forced_choices: Sequence[int], *, record_count: int = 0, max_choices: int = 0
) -> tuple[str, str]:
    """Returns the control file's name and text."""
    values = seed, record_count, max_choices, MAX_TRACKED_CHOICES, *forced_choices
    return CONTROL_FILE_NAME, " ".join(map(str, values))


def split_record(stdout: str) -> tuple[str, list[int]]:
    """Splits `stdout` into the generator's own output and its recorded choices."""
    record = _RECORD.search(stdout) if "\x01" in stdout else None
    if record is None:
        return stdout, []
    return stdout[: record.start()] + stdout[record.end() :], list(map(int, record[1].split()))


def hook_source(name: str, source: str, language: str) -> str:
    """Returns `source` with a hook and the same line numbers, or unchanged if no hook applies."""
    if is_single_generator(name) or language not in ("python", "c", "cpp"):
        return source
    if language == "python":
        return f"{_read_hook_source('choices.py.txt')}\nrun_generator({name!r}, {source!r})\n"
    has_engine = language == "cpp" and collect_tokens(source) & _ENGINES.keys()
    hooked_source = replace_identifiers(
        source, _C_NAMES | (_ENGINES | _ENGINE_CONSUMERS if has_engine else {})
    )
    return source if hooked_source == source else _prepend_hook(hooked_source)


def hook_header(source: str) -> str:
    """Hooks the three primitive methods of testlib's `rnd`. Returns any other header unchanged."""
    if not ("class random_t" in source and "unsigned long long seed" in source):
        return source
    hooked_source = source
    for method, statement in _TESTLIB_OVERRIDES.items():
        start = rf"(?m)^[ \t]*{method}\s*\{{"
        hooked_source = re.sub(
            start, rf"\g<0> if (puzzlepad_is_enabled()) {{ {statement} }}", hooked_source, count=1
        )
    return source if hooked_source == source else _prepend_hook(hooked_source)


def _prepend_hook(source: str) -> str:
    return _read_hook_source("choices.h") + "#line 1\n" + source.removeprefix("\ufeff")


def _read_hook_source(name: str) -> str:
    return read_package_text(f"stress/generation/hooks/{name}")
