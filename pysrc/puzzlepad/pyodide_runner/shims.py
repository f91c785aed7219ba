"""Shims for the features of 64-bit CPython on Linux that contest code uses and Pyodide lacks."""

import builtins
import errno
import functools
import operator
import os
import random
import sys
import time
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from . import int64_shims, recursion, rewriting
from .clocks import CpuClock
from .threads import ThreadEmulator

# The program imports a patched copy of these modules. Libraries use the faster originals.
_SHIM_FACTORIES: dict[str, Callable[[ModuleType], int64_shims.ModuleMembers]] = {
    "array": int64_shims.create_array_shims,
    "bisect": int64_shims.create_bisect_shims,
    "ctypes": int64_shims.create_ctypes_shims,
    "decimal": int64_shims.create_decimal_shims,
    "itertools": int64_shims.create_itertools_shims,
    "platform": lambda module: {"system": lambda: "Linux"},
    "struct": int64_shims.create_struct_shims,
}


class ProcessExit(BaseException):
    """Raised by the `os._exit` shim. The real function would kill the interpreter on every run."""


class RuntimeShims:
    def __init__(self, discard_output: Callable[[], None]) -> None:
        self._discard_output = discard_output
        self.clock = CpuClock()
        self.threads = ThreadEmulator(self.clock.sleep_uncounted)
        self.reset_state()
        patches: dict[object, dict[str, Any]] = {
            builtins: rewriting.INJECTED_BUILTINS,
            sys: {
                "maxsize": int64_shims.MAX_INT64,
                "getrecursionlimit": recursion.get_limit,
                "setrecursionlimit": recursion.set_limit,
            },
            os: {
                "_exit": self._exit_process,
                "system": _raise_unsupported,
                "execv": _raise_unsupported,
            },
            time: {"sleep": self.threads.sleep_in_thread},
            functools: {"_lru_cache_wrapper": recursion.create_cache_wrapper},
            random: {"len": int64_shims.get_length},  # For `sample` and `choice` of a huge range.
        }
        for table in (patches, self.clock.create_patches(), self.threads.create_patches()):
            for owner, members in table.items():
                for name, member in members.items():
                    setattr(owner, name, member)
        sys.modules["resource"] = _create_resource_module(self.clock)
        # Without its C accelerator, `queue` waits on a Condition, where a deadlock is detected.
        sys.modules["_queue"] = None  # type: ignore[assignment]

    def reset_state(self) -> None:
        self.exit_status: int | None = None  # The argument of `os._exit`, if called.
        self.threads.reset_state()
        int64_shims.is_exponent_clamped = False

    def _exit_process(self, status: int) -> NoReturn:
        if self.exit_status is None:
            self.exit_status = operator.index(status)
        self._discard_output()
        raise ProcessExit


@functools.cache
def get_shimmed_module(module: ModuleType) -> ModuleType:
    if module.__name__ not in _SHIM_FACTORIES:
        return module
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module) | _SHIM_FACTORIES[module.__name__](module))
    return copy


def _raise_unsupported(*args: object) -> NoReturn:
    raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))


def _create_resource_module(clock: CpuClock) -> ModuleType:
    """Contest code calls `setrlimit` to raise its stack limit. Here that call does nothing."""

    def get_usage(who: int) -> Any:
        return SimpleNamespace(ru_utime=clock.get_seconds(), ru_stime=0.0, ru_maxrss=0)

    module = ModuleType("resource")
    limits = ("CPU", "FSIZE", "DATA", "STACK", "CORE", "RSS", "NPROC", "NOFILE", "MEMLOCK", "AS")
    vars(module).update(
        {f"RLIMIT_{name}": number for number, name in enumerate(limits)},
        RLIM_INFINITY=-1,
        RUSAGE_SELF=0,
        error=OSError,
        getrlimit=lambda kind: (-1, -1),
        setrlimit=lambda kind, limits: None,
        getrusage=get_usage,
    )
    return module
