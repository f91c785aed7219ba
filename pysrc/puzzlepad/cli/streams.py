"""Writes to stdout and stderr, in any terminal encoding."""

import codecs
import io
import os
import sys
from collections.abc import Iterable

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters

_ASCII_FORMS = {"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "−": "-", "×": "x", "→": "->"}


def write_stdout(text: str) -> None:
    """Flushes `text`, so that a closed pipe or a full disk raises here and not at exit."""
    print(text, end="", flush=True)


def print_stderr(text: str) -> None:
    """Prints `text` and a newline, with its control characters escaped."""
    if sys.stderr:
        print(
            *map(escape_control_characters, text.split("\n")), sep="\n", file=sys.stderr, flush=True
        )


def print_notes(notes: Iterable[Message], lang: str) -> None:
    for message in notes:
        print_stderr(Message("cli.note", message=message).render(lang))


def print_error(error: InputError | Message, lang: str) -> None:
    print_stderr(f"puzzlepad: {error.render(lang)}")


def can_use_ansi() -> bool:
    """Whether stdout is a terminal with escape sequences, which a Windows console may lack."""
    has_support = sys.platform != "win32" or "WT_SESSION" in os.environ
    return has_support and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def configure_encoding() -> None:
    """Makes stdout and stderr substitute ASCII for the characters that they cannot encode."""
    codecs.register_error("puzzlepad", _replace_with_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="puzzlepad")
            # On Windows, redirected output defaults to the ANSI code page and CRLF.
            if sys.platform == "win32" and not stream.isatty():
                encoding = stream.encoding if "PYTHONIOENCODING" in os.environ else "utf-8"
                stream.reconfigure(encoding=encoding, errors="puzzlepad", newline="\n")


def discard_stdout() -> None:
    """Redirects stdout to the null device, so that Python's flush at exit cannot fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _replace_with_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _ASCII_FORMS.get(error.object[error.start], "?"), error.start + 1
