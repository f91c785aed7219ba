"""Runs the TypeScript tests of the pages' state under Node."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sitegen.scripts import bundle_script, format_defines
from sitegen.stress import build_stress_config
from sitegen.toolchain import ROOT


@pytest.fixture(scope="module")
def esbuild_options():
    config = build_stress_config("en")
    constants = format_defines(
        NAME_TABLE={key: config[key] for key in ("roles", "suffixes", "workedTests")},
        EXAMPLE_PROBLEM_FILES=config["worked"]["files"],
    )
    return ["--format=esm", "--platform=node", "--minify=false", *constants]


@pytest.mark.parametrize(
    "test_path", sorted(Path(__file__).parent.glob("*.test.ts")), ids=lambda path: path.name
)
def test_typescript_file_passes_under_node(test_path, esbuild_options, tmp_path):
    script_path = tmp_path / "test.mjs"
    script_path.write_bytes(bundle_script(str(test_path), *esbuild_options))
    result = subprocess.run(
        ["node", "--test-reporter=tap", script_path],
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | {"PUZZLEPAD_PYTHON": sys.executable},
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"^# pass [1-9]", result.stdout, re.MULTILINE)
