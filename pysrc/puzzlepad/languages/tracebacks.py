"""Reads the text of a Python traceback."""

import re
from typing import NamedTuple

_FRAME = re.compile(r'^  File "([^"\n]*)", line (\d+)', re.MULTILINE)


class TracebackFrame(NamedTuple):
    path: str
    line: int


def list_frames(traceback: str) -> list[TracebackFrame]:
    """Returns the frames of `traceback`, the innermost last."""
    return [TracebackFrame(path, int(line)) for path, line in _FRAME.findall(traceback)]


def find_error_line(traceback: str, path: str | None = None) -> int | None:
    """Returns the line of the innermost frame, considering only those in `path` if it is given."""
    lines = [frame.line for frame in list_frames(traceback) if path in (None, frame.path)]
    return lines[-1] if lines else None
