"""Finds the files that a program may use instead of its standard streams, from its source code.

The result is a superset: a name may be in a comment, or behind a test that the file exists. The
heuristic applies to any language, and covers names built from a stem, as in `setIO("paint")`.
"""

import re
from functools import lru_cache

MAX_NAME_COUNT = 12

_OPEN = r"\b(?:\w*open|\w*fstream(?:\s+\w+)?|\w*File\w*|PrintWriter|Path|Paths\.get|read_to_string)"
_OPEN_CALL = re.compile(rf"""{_OPEN}\s*[({{]\s*(?:["'](?:\./)?(\w[\w.-]{{0,60}})["']\s*[,)}}])?""")
_WRITE_CALL = re.compile(
    r"""["'](\w[\w.-]{0,60})["']\s*,\s*(?:mode\s*=\s*)?["'][wa][bt+]*["']"""
    r"""|(?:ofstream\s+\w+|Writer|OutputStream|File::create)\s*[({]\s*"(\w[\w.-]{0,60})["]"""
)
_FILE_LITERAL = re.compile(
    r"""["'](?:\./)?(\w[\w.-]{0,60}\.(?:in|inp|input|txt|dat|out|ans))["']""", re.IGNORECASE
)
# As in `name + ".in"`, `"%s.in"` and `f"{name}.in"`.
_SUFFIX_LITERAL = re.compile(r"""(?:["'}]|%s)(\.(?:in|inp|txt|out|ans))["']""", re.IGNORECASE)
# A macro's value, an initialiser, or a call's only argument.
_STEM_LITERAL = re.compile(
    r"""(?:#\s*define\s+\w+\s+|(?<![=!<>])=\s*|\(\s*|%\s*)["'](\w[\w-]{0,40})["'](?!\s*[,.])"""
)
_OUTPUT_NAME = re.compile(
    r".*\.(?:out|ans)(?:\.txt)?|(?:.*[\W_]|my)?(?:out|output|ans|answer|result)[\d_]*(?:\.\w+)?",
    re.IGNORECASE,
)
_LOG_NAME = re.compile(
    r"(?:.*[\W_]|std|c)?(?:err|errors?|log|debug|dbg)\d*(?:\.\w+)?", re.IGNORECASE
)


def find_input_names(source: str) -> tuple[str, ...]:
    names = [
        name for name in _find_names(source) if not (is_output_name(name) or is_log_name(name))
    ]
    written = set(map("".join, _WRITE_CALL.findall(source))) if names else ()
    return tuple(name for name in names if name not in written)[:MAX_NAME_COUNT]


def find_output_names(source: str) -> tuple[str, ...]:
    return tuple(filter(is_output_name, _find_names(source)))[:MAX_NAME_COUNT]


def has_open_call(source: str) -> bool:
    return bool(_OPEN_CALL.search(source))


def is_output_name(name: str) -> bool:
    return bool(_OUTPUT_NAME.fullmatch(name)) and not is_log_name(name)


def is_log_name(name: str) -> bool:
    return bool(_LOG_NAME.fullmatch(name))


@lru_cache(maxsize=8)
def _find_names(source: str) -> tuple[str, ...]:
    opened = _OPEN_CALL.findall(source)
    if not opened:
        return ()
    suffixes = dict.fromkeys(_SUFFIX_LITERAL.findall(source))
    stems = dict.fromkeys(_STEM_LITERAL.findall(source)) if suffixes else ()
    # Stems are ordered by length, since single letters are mostly modes and answers.
    built = (stem + suffix for stem in sorted(stems, key=len, reverse=True) for suffix in suffixes)
    return tuple(dict.fromkeys([*filter(None, opened), *_FILE_LITERAL.findall(source), *built]))
