"""What the build assumes of Pyodide."""

import json
import re
from subprocess import CalledProcessError
from zipfile import ZipFile

import pytest

from sitegen.runtime import PYODIDE, find_hosted_wheel
from tests.support.pyodide import extract_page_runtime, run_in_pyodide

IMPORT_ALL_MODULES = """
import pkgutil, puzzlepad
names = [found.name for found in pkgutil.walk_packages(puzzlepad.__path__, "puzzlepad.")]
result = " ".join(name for name in names if __import__(name))"""


def test_pyodide_private_apis_are_unchanged():
    """On a new version, check shims.py, sitecustomize.py, pyodide.ts and snapshots.ts."""
    assert json.loads((PYODIDE / "package.json").read_bytes())["version"] == "314.0.8"
    used = set(
        re.findall(r"package_loader\.(\w+)", (PYODIDE / "pyodide.asm.mjs").read_text("utf-8"))
    )
    at_start_up = {"DSO_DIR", "SITE_PACKAGES", "init_loaded_packages"}
    assert used == at_start_up | {"get_install_dir", "unpack_buffer"}
    loader = (PYODIDE / "pyodide.mjs").read_text("utf-8")
    assert "WebAssembly.instantiateStreaming(" in loader
    assert "_loadSnapshot" in loader


def test_the_hosted_wheel_installs_with_micropip_in_a_stock_pyodide(dist):
    [ours] = dist.glob("wheels/puzzlepad-*.whl")
    code = "import puzzlepad; result = puzzlepad.solve('epic-win', '2 R 1 1 2 P 2 2 1')"
    output = run_in_pyodide(code, wheels={"micropip": find_hosted_wheel("micropip"), "ours": ours})
    assert output == "3\nR 2 3 1\nP 2 1 1\nS 1 2 1\n"


def test_exception_in_trimmed_python_reports_its_line(dist, tmp_path, capfd):
    with pytest.raises(CalledProcessError):
        run_in_pyodide("\n1 / 0", **extract_page_runtime(dist, tmp_path))
    assert "snippet.py:2\nZeroDivisionError" in capfd.readouterr().err


def test_every_module_in_the_bundles_imports_from_the_trimmed_library(dist, tmp_path):
    imported = run_in_pyodide(IMPORT_ALL_MODULES, **extract_page_runtime(dist, tmp_path)).split()
    assert "puzzlepad.rpc.package_job_problem" in imported
    assert "puzzlepad.cli" not in imported


def test_startup_bundle_imports_without_the_lazy_bundle(dist, tmp_path):
    runtime = extract_page_runtime(dist, tmp_path, lazy_bundles=())
    imported = set(run_in_pyodide(IMPORT_ALL_MODULES, **runtime).split())
    assert {"puzzlepad.rpc.dispatcher", "puzzlepad.puzzles.quartets.solve"} <= imported
    assert not {"puzzlepad.engine", "puzzlepad.stress", "puzzlepad.rpc.job_requests"} & imported
    with ZipFile(runtime["bundle"]) as archive:
        names = archive.namelist()
    assert "puzzlepad/locales/ko/reading.json" in names
    assert "puzzlepad/locales/ko/cli.json" not in names


def test_stress_bundle_imports_without_the_inference_bundle(dist, tmp_path):
    runtime = extract_page_runtime(dist, tmp_path, lazy_bundles=("lazy", "stress"))
    imported = set(run_in_pyodide(IMPORT_ALL_MODULES, **runtime).split())
    assert {"puzzlepad.rpc.package_job_problem", "puzzlepad.rpc.spec_requests"} <= imported
    assert not {"puzzlepad.spec.statement", "puzzlepad.spec.inference.infer"} & imported


def test_sandbox_compiles_no_source_for_the_runner_micropip_or_common_imports(dist):
    library, runner, micropip = (
        next(dist.glob(f"assets/{name}-*.zip")) for name in ("python-full", "runner", "micropip")
    )
    code = f"""
import io, site, sys, zipfile
for content in {[runner.read_bytes(), micropip.read_bytes()]!r}:
    zipfile.ZipFile(io.BytesIO(content)).extractall(site.getsitepackages()[0])
compiled_paths = []
sys.addaudithook(lambda event, args: event == "compile" and compiled_paths.append(str(args[1])))
import _runner, micropip
import bisect, collections, dataclasses, decimal, fractions, functools, heapq, random, string
import wave
result = " ".join(path for path in compiled_paths if path.endswith(".py"))"""
    # `wave` has no bytecode. Without sitecustomize.py, zipimport would compile it twice.
    assert run_in_pyodide(code, library=library) == "/lib/python314.zip/wave.py"
