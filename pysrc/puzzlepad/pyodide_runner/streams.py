"""Standard streams that are real files on descriptors 0, 1 and 2, new for each run."""

import gc
import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TextIO

_FILE_BASE_CLASS = io.IOBase.__base__  # Unlike IOBase itself, a real base of every file.


class StandardStreams:
    def __init__(self, device_directory: Path) -> None:
        self._outputs: tuple[TextIO, ...] = ()
        self._stdin, self._stdout, self._stderr = (
            str(device_directory / name) for name in ("stdin", "stdout", "stderr")
        )
        # Only a regular file has the size that `os.read(0, os.fstat(0).st_size)` asks for.
        (device_directory / "stdin").unlink(missing_ok=True)

    def open_streams(self, text: str) -> None:
        with io.FileIO(self._stdin, "w") as file:
            file.write(text.encode())
        _reopen_descriptor(0, self._stdin, os.O_RDONLY)
        _reopen_descriptor(1, self._stdout, os.O_WRONLY | os.O_APPEND)
        _reopen_descriptor(2, self._stderr, os.O_WRONLY | os.O_APPEND)
        stdin, stdout = _open_text_stream(0, "r"), _open_text_stream(1, "w")
        stderr = _open_text_stream(2, "w", buffering=1, errors="backslashreplace")
        self._outputs = (stdout, stderr)
        for name, stream in (("stdin", stdin), ("stdout", stdout), ("stderr", stderr)):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def flush_files(self, current: Iterable[TextIO | None]) -> Exception | None:
        """Flushes the `current` standard streams, and returns the first error, if any.

        Then flushes every other open file. The garbage collector would close those in arbitrary
        order, and could lose data buffered in a wrapper.
        """
        first_error = None
        for stream in current:
            try:
                if stream is not None and not getattr(stream, "closed", False):
                    stream.flush()
            except Exception as error:
                first_error = first_error or error
        objects = []
        with suppress(MemoryError):  # Allocating this list must not fail the run.
            objects = gc.get_objects()
        file_types = {
            object_type
            for object_type in set(map(type, objects))
            if _FILE_BASE_CLASS in object_type.__mro__
        }
        for file in [each for each in objects if type(each) in file_types]:
            try:  # noqa: SIM105
                file.flush()
            except Exception:  # The file may be closed.
                pass
        return first_error

    def discard_output(self) -> None:
        """Redirects every open descriptor to /dev/null, as if the process had exited."""
        for descriptor in [int(path.name) for path in Path("/proc/self/fd").iterdir()]:
            _reopen_descriptor(descriptor, os.devnull, os.O_RDWR)

    def close_outputs(self) -> None:
        for stream in self._outputs:
            with suppress(OSError, ValueError):  # The program may have closed or detached it.
                stream.close()


def _reopen_descriptor(descriptor: int, path: str, flags: int) -> None:
    try:  # noqa: SIM105
        os.close(descriptor)  # `os.open` then usually returns this descriptor.
    except OSError:
        pass
    opened = os.open(path, flags)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def _open_text_stream(
    descriptor: int, mode: Literal["r", "w"], buffering: int = -1, errors: str = "strict"
) -> TextIO:
    """Uses the built-in `open`, since fast I/O templates read the stream's `mode`."""
    return open(descriptor, mode, buffering, "utf-8", errors, newline="\n", closefd=False)
