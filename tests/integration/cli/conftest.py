import os
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.command_line import ROOT


@pytest.fixture
def workspace(tmp_path, tmp_path_factory, monkeypatch):
    """Makes `tmp_path` the current directory, and returns an empty temporary directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "pysrc"))
    # The `python3` that comes first on PATH may be a shim that is far slower to start.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    temporary_directory = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary_directory))
    return temporary_directory


@pytest.fixture(autouse=True)
def build_cache(monkeypatch):
    """Replaces the user's build cache. It persists, because precompiling headers is slow."""
    directory = ROOT / ".cache" / "command-line-tests"
    monkeypatch.setenv("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME", str(directory))
    return directory
