"""Measures the resident memory of a process, and limits the heap of a JVM."""

import math
import mmap
import re
import sys
from contextlib import suppress
from pathlib import Path

MIN_JAVA_HEAP_MEGABYTES = 8  # A JVM does not start with much less.
YOUNG_GENERATION_RATIO = 1 / 8
MAX_RSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024
MARGIN_BYTES = 2**20  # The kernel's page counts are approximate.

_ALLOCATION_FAILURE = re.compile(
    r"^(?:(?:[\w.]+\.\w*)?MemoryError\b"
    r"|Exception in thread .* java\.lang\.OutOfMemoryError\b"
    r"|(?:terminate called|libc\+\+abi: terminating) .*std::bad_alloc"
    r"|memory allocation of \d+ bytes failed)",
    re.MULTILINE,
)


def is_allocation_failure(stderr: str) -> bool:
    """Whether Python, Java, C++ or Rust ended the program because an allocation failed."""
    return bool(_ALLOCATION_FAILURE.search(stderr))


def can_limit_heap(command: list[str]) -> bool:
    """Whether `command` starts a JVM, and has no heap size of its own that could conflict."""
    is_java = Path(command[0]).name.lower() in ("java", "java.exe")
    return is_java and not any(part.startswith(("-Xmx", "-Xms", "-Xmn")) for part in command)


def get_java_heap_options(limit_bytes: int) -> list[str]:
    """Returns JVM options that let the live objects take `limit_bytes`.

    An array must fit in one generation, so the young generation is in addition to the limit.
    """
    old_megabytes = max(math.ceil(limit_bytes / 2**20), MIN_JAVA_HEAP_MEGABYTES)
    young_megabytes = 2 * math.ceil(old_megabytes * YOUNG_GENERATION_RATIO / 2)
    return [f"-Xmx{old_megabytes + young_megabytes}m", f"-Xmn{young_megabytes}m"]


def read_resident_bytes(pid: int) -> int:
    """Returns the largest resident size among `pid` and its descendants, or 0 without /proc."""
    pids, max_page_count = [str(pid)], 0
    for each in pids:
        with suppress(OSError):
            page_count = int(Path(f"/proc/{each}/statm").read_bytes().split()[1])
            max_page_count = max(max_page_count, page_count)
            pids += Path(f"/proc/{each}/task/{each}/children").read_text().split()
    return max_page_count * mmap.PAGESIZE


def get_inherited_bytes() -> int:
    """Returns an upper bound on the `ru_maxrss` with which a child of this process starts.

    On Linux the value survives exec, so it is at least the peak of the parent.
    """
    if sys.platform == "linux":
        import resource

        return (
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAX_RSS_UNIT_BYTES + MARGIN_BYTES
        )
    return 0
