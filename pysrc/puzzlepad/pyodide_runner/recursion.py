"""Supports deep recursion on a browser's small native stack.

A Python-to-Python call uses no native stack, but a call through C does, and several hundred nested
ones crash the interpreter. The shims here make such calls from Python. Each raises the real
recursion limit while it runs, so that its frames do not count towards the program's limit.
"""

import functools
import operator
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from types import FrameType
from typing import Any

DEFAULT_LIMIT = 1000
MAX_EFFECTIVE_LIMIT = 10**9  # Memory runs out long before this depth.
# Up to this stack depth, calls through C are safe.
MAX_SAFE_DEPTH = 64
# A generator may be infinite, so at most this many of its items are prefetched.
MAX_PREFETCH_COUNT = 1024

_MISSING = object()
_make_key = functools._make_key
_set_real_limit = sys.setrecursionlimit
_visible_limit = _real_limit = DEFAULT_LIMIT  # `_real_limit` also allows for the runner's frames.


def reset_limit() -> None:
    """Sets the recursion limit to DEFAULT_LIMIT frames above the caller's stack depth."""
    global _visible_limit, _real_limit
    _visible_limit = _real_limit = DEFAULT_LIMIT
    frame: FrameType | None = sys._getframe(1)
    while frame:
        frame, _real_limit = frame.f_back, _real_limit + 1
    _set_real_limit(_real_limit)


def get_limit() -> int:
    return _visible_limit


def set_limit(limit: int, /) -> None:
    global _visible_limit, _real_limit
    if not 1 <= operator.index(limit) < 2**31:
        _set_real_limit(limit)  # Raises the same error as on a judge.
    real_limit = (
        _real_limit + min(limit, MAX_EFFECTIVE_LIMIT) - min(_visible_limit, MAX_EFFECTIVE_LIMIT)
    )
    _set_real_limit(real_limit)
    _visible_limit, _real_limit = limit, real_limit


def create_cache_wrapper(
    function: Callable[..., Any], max_size: int | None, is_typed: bool, cache_info_type: Any
) -> Any:
    """A pure-Python replacement for `functools._lru_cache_wrapper`."""
    results: Any = {} if max_size is None else OrderedDict()
    hits = misses = 0

    def call_cached(*args: Any, **kwargs: Any) -> Any:
        global _real_limit
        nonlocal hits, misses
        if kwargs or is_typed:
            key: object = _make_key(args, kwargs, is_typed)
        else:
            key = args[0] if len(args) == 1 and type(args[0]) in (int, str) else args
        result = _MISSING if max_size == 0 else results.get(key, _MISSING)
        if result is not _MISSING:
            hits += 1
            if max_size:
                results.move_to_end(key)
            return result
        misses += 1
        # Inlined, since a helper's frame could exceed the recursion limit.
        _real_limit += 1
        _set_real_limit(_real_limit)
        try:
            result = function(*args, **kwargs)
        finally:
            _real_limit -= 1
            try:  # noqa: SIM105
                _set_real_limit(_real_limit)
            except RecursionError:  # The stack is at the limit. The next call sets it.
                pass
        if max_size != 0:
            results[key] = result
            if max_size and len(results) > max_size:
                results.popitem(last=False)
        return result

    def clear_cache() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    vars(call_cached).update(
        cache_clear=clear_cache,
        cache_info=lambda: cache_info_type(hits, misses, max_size, len(results)),
    )
    return call_cached


def prefetch_items(items: Iterator[Any], shim_frame_count: int = 1) -> Iterator[Any]:
    """Returns an iterator over `items`.

    In a deep recursion, the first items are computed here, in Python, and not by the C function
    that consumes them.
    """
    global _real_limit
    try:
        sys._getframe(MAX_SAFE_DEPTH)
    except ValueError:
        return items
    prefetched = []
    _real_limit += shim_frame_count
    _set_real_limit(_real_limit)
    try:
        for item in items:
            prefetched.append(item)
            if len(prefetched) == MAX_PREFETCH_COUNT:
                return chain(prefetched, items)
        return iter(prefetched)
    finally:
        _real_limit -= shim_frame_count
        try:  # noqa: SIM105
            _set_real_limit(_real_limit)
        except RecursionError:  # As in `create_cache_wrapper`.
            pass


def prefetch_map(function: Callable[..., Any], *iterables: Iterable[Any]) -> Iterator[Any]:
    """Like `prefetch_items`, for `map`, which would call `function` from C."""
    try:
        sys._getframe(MAX_SAFE_DEPTH)
    except ValueError:
        return map(function, *iterables)
    return prefetch_items(
        (function(*row) for row in zip(*iterables, strict=False)), shim_frame_count=3
    )
