"""Sets the kernel's limit on the size of the files that programs write.

The pool enforces the output limit, but not while the command is busy with a build or a long output.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

MAX_FILE_BYTES = 2**30


@contextmanager
def limit_file_sizes() -> Iterator[None]:
    """Programs started inside this block inherit MAX_FILE_BYTES, and write no core dump."""
    with ExitStack() as restorations:
        if sys.platform != "win32":
            import resource

            for kind, limit in {
                resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
                resource.RLIMIT_CORE: 0,
            }.items():
                soft, hard = resource.getrlimit(kind)
                if soft == resource.RLIM_INFINITY or soft > limit:
                    resource.setrlimit(kind, (limit, hard))
                    restorations.callback(resource.setrlimit, kind, (soft, hard))
        yield
