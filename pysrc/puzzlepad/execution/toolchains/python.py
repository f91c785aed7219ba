"""Prepares a Python program. It is not compiled, so a syntax error appears in its first run."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache, lru_cache
from pathlib import Path

from puzzlepad.core.messages import read_package_text
from puzzlepad.execution.toolchains.cache import cache_files
from puzzlepad.execution.toolchains.process_reuse import can_reuse_process
from puzzlepad.execution.toolchains.tools import Executable, ForkServerConfig, Tool, format_operand

_LAUNCHER_PATH = "execution/toolchains/launcher.py.txt"
# Importing these modules has no visible side effect, so a fork server may preload them.
_PRELOADABLE_MODULES = (
    "array bisect collections copy dataclasses datetime decimal fractions functools heapq "
    "itertools linecache math operator queue random re string typing"
)


def find_interpreter() -> Tool:
    # On Windows, `python3` is usually a stub that opens the Store.
    on_path = shutil.which("python" if sys.platform == "win32" else "python3")
    return Tool((_resolve_shim(str(Path(on_path or sys.executable).absolute())),))


@cache
def _resolve_shim(python: str) -> str:
    """Returns the interpreter that `python` starts. A pyenv shim is ten times slower to start."""
    result = subprocess.run(
        [python, "-c", "import os, sys; os.write(1, os.fsencode(sys.executable))"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if result.returncode:  # On Windows and macOS, `python` may be a stub that offers to install it.
        return sys.executable
    return os.fsdecode(result.stdout.strip()) or python


def build_executable(tool: Tool, source: Path, original: Path | None = None) -> Executable:
    """`original` is the user's generator, if `source` is its hooked copy."""
    return Executable(
        [*tool.command, format_operand(source)],
        (original or source,),
        fork_server=_configure_fork_server(source, original) if sys.platform == "linux" else None,
        python_launcher=cache_files({"launcher": read_package_text(_LAUNCHER_PATH)}) / "launcher",
        hooked_source=source if original else None,
    )


def _configure_fork_server(source: Path, original: Path | None) -> ForkServerConfig:
    directory = (original or source).resolve().parent
    if _has_shadowing_module(directory, directory.stat().st_mtime_ns):
        return ForkServerConfig((("PUZZLEPAD_HOOKED", ""),), preloaded_modules=None)
    code = b"\n".join(path.read_bytes() for path in (source, original) if path)
    lines = re.findall(r"(?m)^(?:import|from) .*", code.decode(errors="replace"))
    imported_names = frozenset(re.findall(r"\w+", " ".join(lines)))
    return ForkServerConfig(
        (("PUZZLEPAD_HOOKED", "yes" if original else ""),),
        imported_names.intersection(_PRELOADABLE_MODULES.split()),
        can_reuse_process((original or source).read_bytes()),
    )


@lru_cache(maxsize=16)
def _has_shadowing_module(directory: Path, _modification_time: int) -> bool:
    """Whether a module in `directory` replaces a standard one. The directory is not listed."""
    return any(
        os.access(f"{directory}/{name}{suffix}", os.F_OK)
        for name in sys.stdlib_module_names
        for suffix in (".py", "/__init__.py")
    )
