"""A run's standard input: a regular file, as at a judge, so that `fstat` and `mmap` work."""

import os
import sys
import tempfile
from io import FileIO
from typing import IO


class InputFile:
    def __init__(self, text: str) -> None:
        self.file = _create_anonymous_file()
        if text:
            self.file.write(text.encode())
            self.file.seek(0)
        if sys.platform == "linux":
            os.utime(self.file.fileno(), (0, 0))

    def detect_read(self) -> bool | None:
        """Returns whether the program read the file, or None if unknown. Call it only once."""
        if self.file.tell():
            return True
        if sys.platform != "linux":  # Access times are unreliable, and the position is shared.
            return False if self.file.read(1) else None
        # `mmap`, or opening /dev/stdin, updates the access time but not the shared file position.
        if self._was_accessed():
            return True
        self.file.read(1)
        has_access_times = self._was_accessed()
        return False if has_access_times else None

    def _was_accessed(self) -> bool:
        return os.fstat(self.file.fileno()).st_atime != 0


def _create_anonymous_file() -> IO[bytes]:
    if sys.platform == "linux":  # Creating a file on disk takes as long as a short run.
        return FileIO(os.memfd_create("input"), "r+")
    return tempfile.TemporaryFile(buffering=0)
