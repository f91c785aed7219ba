"""Compiles the tests' own C and C++ with GCC. Results are cached across test sessions."""

import hashlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

BUILD_CACHE = Path(__file__).parents[2] / ".pytest_cache" / "native-builds"


def run_gcc(name: str, files: Mapping[str, str], flags: Sequence[str] = ()) -> Path:
    """Compiles `files[name]`, and returns a directory with `status`, `log` and any `executable`."""
    compiler = Path(shutil.which("gcc" if name.endswith(".c") else "g++"))
    key = repr((compiler.resolve(), compiler.stat().st_mtime, name, files, flags))
    entry = BUILD_CACHE / hashlib.sha256(key.encode()).hexdigest()
    if entry.exists():
        return entry
    BUILD_CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD_CACHE) as temporary_directory:
        (directory := Path(temporary_directory, "entry")).mkdir()
        for file_name, text in files.items():
            (directory / file_name).write_text(text)
        command = [compiler, *flags, name, "-o", "executable"]
        result = subprocess.run(command, cwd=directory, capture_output=True, text=True)
        # A failure with no diagnostic for a source line, such as a killed compiler, is not cached.
        has_diagnostic = re.search(r":\d+: error: ", result.stderr)
        assert result.returncode == 0 or has_diagnostic, result.stderr
        (directory / "log").write_text(result.stderr)
        (directory / "status").write_text(str(result.returncode))
        try:
            directory.rename(entry)
        except OSError:
            if not entry.exists():  # Otherwise a parallel test worker has just created it.
                raise
    return entry


def find_compile_error(name: str, files: Mapping[str, str], flags: Sequence[str] = ()) -> str:
    """Returns the compiler's log if `files[name]` does not compile, and otherwise ""."""
    entry = run_gcc(name, files, flags)
    return "" if (entry / "status").read_text() == "0" else (entry / "log").read_text()


def compile_native(name: str, files: Mapping[str, str], flags: Sequence[str] = ()) -> Path:
    """Compiles `files[name]`, and returns the executable's path."""
    error = find_compile_error(name, files, flags)
    assert not error, error
    return run_gcc(name, files, flags) / "executable"
