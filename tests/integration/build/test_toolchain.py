"""Which of npm's shims the build starts."""

import os
from pathlib import Path

import pytest

from sitegen import toolchain

BOTH_SYSTEMS = pytest.mark.parametrize(("windows", "suffix"), [(True, ".cmd"), (False, "")])


@BOTH_SYSTEMS
def test_node_tool_uses_the_platform_shim(monkeypatch, windows, suffix):
    monkeypatch.setattr(toolchain, "WINDOWS", windows)
    assert Path(toolchain.get_node_tool("tsc")) == toolchain.NODE_MODULES / f".bin/tsc{suffix}"


@BOTH_SYSTEMS
def test_npm_uses_the_platform_shim(monkeypatch, tmp_path, windows, suffix):
    for name in ("npm", "npm.cmd"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(toolchain, "WINDOWS", windows)
    assert Path(toolchain._find_npm()) == tmp_path / f"npm{suffix}"
