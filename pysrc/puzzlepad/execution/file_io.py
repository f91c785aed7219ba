"""Bounded reads of files, and decoding of program output."""

import sys

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message

STDIN = "-"


class FileReadError(InputError):
    def __init__(self, path: object, error: OSError) -> None:
        self.cause = describe_os_error(error)
        super().__init__(Message("execution.cannot_read", path=path, cause=self.cause))


def read_bytes(path: str, max_bytes: int) -> bytes:
    """Reads up to `max_bytes` + 1 bytes, so that the caller can detect an oversized file."""
    read_size = max_bytes + 1
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(read_size) if sys.stdin else b""
        else:
            with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
                data = file.read(read_size)
    except OSError as error:
        raise FileReadError(path, error) from None
    return data


def decode_output(data: bytes) -> str:
    """Decodes what a program wrote. A byte-order mark is preserved, because a judge rejects it."""
    text = data.decode(errors="replace")
    # On Windows, a stream in text mode writes each "\n" as CRLF.
    return text.replace("\r\n", "\n") if sys.platform == "win32" else text


def describe_os_error(error: OSError) -> Message | str:
    """Localizes the common kinds of `error`. Any other keeps the system's English message."""
    keys = {
        FileNotFoundError: "execution.cause.missing",
        IsADirectoryError: "execution.cause.directory",
        PermissionError: "execution.cause.permission_denied",
    }
    key = keys.get(type(error))
    return Message(key) if key else error.strerror or str(error)
