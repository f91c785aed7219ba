"""Raises the stack limit to a judge's, since a shell's 8 MB would crash correct programs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# glibc uses the limit as each thread's stack size, but only 2 MB if the limit is infinite.
JUDGE_STACK_BYTES = 512 * 2**20

if sys.platform == "win32":

    @contextmanager
    def raise_stack_limit() -> Iterator[int | None]:
        """Does nothing, because Windows sets a program's stack size at link time."""
        yield None

else:
    import resource

    @contextmanager
    def raise_stack_limit() -> Iterator[int | None]:
        """Yields the stack size in bytes of programs started in this block, or None if unlimited.

        They inherit this process's limit. Setting it in `preexec_fn` would need a full fork for
        every start, which is slow, and unsafe with threads.
        """
        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        limit = JUDGE_STACK_BYTES
        if soft != resource.RLIM_INFINITY:
            limit = max(limit, soft)
        if hard != resource.RLIM_INFINITY:
            limit = min(limit, hard)
        try:
            resource.setrlimit(resource.RLIMIT_STACK, (limit, hard))
        except (ValueError, OSError):  # Some Python builds on macOS cannot change the limit.
            limit = soft
        try:
            yield None if limit == resource.RLIM_INFINITY else limit
        finally:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))
