"""Finds the source line at which a run failed, in its standard error."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from puzzlepad.execution import sanitizers
from puzzlepad.languages.tracebacks import list_frames

_JAVA_FRAME = re.compile(r"(?m)^\tat (?!(?:javax?|jdk|sun)\.).*\.java:(\d+)\)$")


class SourceLocation(NamedTuple):
    file: Path
    line: int
    is_in_main_file: bool  # False for a header.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def find_error_location(stderr: str, source_files: Sequence[Path]) -> SourceLocation | None:
    """Returns the innermost frame in `source_files`, which are the main file and its headers."""
    if not source_files:
        return None
    main_file = source_files[0]
    files_by_name = {file.name: file for file in reversed(source_files)}
    names = "|".join(map(re.escape, files_by_name))
    report = sanitizers.split_at_report(stderr)[1]
    # A sanitizer prints the innermost frame first, and Python prints it last.
    frames = re.findall(rf"(?m)({names}):(\d+)(?::\d+)?(?:: runtime error|$)", report)[:1]
    python_frames = [(PureWindowsPath(path).name, line) for path, line in list_frames(stderr)]
    frames = frames or [frame for frame in python_frames if frame[0] in files_by_name][-1:]
    if main_file.suffix.lower() == ".java":  # javac compiled a copy, which may have another name.
        frames = [(main_file.name, line) for line in _JAVA_FRAME.findall(stderr)[:1]]
    if not frames:
        return None
    [(name, line)] = frames
    return SourceLocation(files_by_name[name], int(line), files_by_name[name] == main_file)
