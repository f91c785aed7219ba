"""Restores the interpreter's global state between runs.

The restoration is incomplete: for example, a program can modify a library's class. A stress test
therefore confirms each failure in a fresh interpreter.
"""

import builtins
import gc
import random
import sys
from types import ModuleType
from typing import Any

from .shims import get_shimmed_module

_PLATFORM = sys.platform


class InterpreterState:
    def __init__(self) -> None:
        self._seed_generator = random.Random()
        random.seed()  # Interpreters restored from one snapshot would share a random state.
        self._import = builtins.__import__
        self._modules: dict[ModuleType, dict[str, Any]] = {}
        self._search_path = list(sys.path)
        self._max_str_digits = sys.get_int_max_str_digits()
        self._gc_thresholds = gc.get_threshold()

    def track_changes(self) -> None:
        """Records each module that the program imports. Restoring all modules would be slow."""
        self._modules.setdefault(builtins, dict(vars(builtins)))
        self._modules[sys] = dict(vars(sys))
        builtins.__import__ = self._import_and_record
        sys.platform = "linux"  # On other platforms, contest code often reads "input.txt".

    def restore_state(self) -> None:
        vars(builtins).update(self._modules[builtins])  # The code below uses builtins.
        for module, original in self._modules.items():
            members = vars(module)
            members.update(original)
            if len(members) == len(original):
                continue  # No name was added. This common case skips the slow comparison of keys.
            for name in members.keys() - original.keys():
                # A package gains each submodule once, when that is first imported.
                if module is builtins or not isinstance(members[name], ModuleType):
                    del members[name]
        sys.path[:] = self._search_path
        sys.set_int_max_str_digits(self._max_str_digits)
        sys.settrace(None)
        sys.setprofile(None)
        gc.enable()
        gc.set_threshold(*self._gc_thresholds)
        random.seed(
            self._seed_generator.getrandbits(128)
        )  # Seeding from the OS is ten times slower.

    def _import_and_record(self, /, *args: Any, **kwargs: Any) -> ModuleType:
        platform, sys.platform = sys.platform, _PLATFORM  # Libraries need the real platform.
        try:
            module = self._import(*args, **kwargs)
        finally:
            sys.platform = platform
        is_program_import = sys._getframe(1).f_globals.get("__name__") == "__main__"
        if not is_program_import or type(module) is not ModuleType or module.__name__ == "__main__":
            return module
        module = get_shimmed_module(module)
        if module not in self._modules:
            self._modules[module] = dict(vars(module))
        return module
