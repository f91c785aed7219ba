"""Builds our wheel, and has Pyodide turn it into the files that a page starts from."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from sitegen.cache import run_cached_step
from sitegen.output import BuildOutput, CachePolicy
from sitegen.scripts import bundle_script, format_defines
from sitegen.toolchain import HOSTED_WHEELS, NODE_MODULES, ROOT, run_command

PYODIDE = NODE_MODULES / "pyodide"
_PACKING = Path(__file__).with_name("packing")
# The keys are those of LAZY_BUNDLE_PATHS in packing/backend.py, in order.
LAZY_BUNDLE_POLICIES: dict[str, CachePolicy] = {
    "lazy": "always",
    "stress": "always",
    "inference": "with-runner",
}


class BackendFiles(NamedTuple):
    """The files that the backend worker needs."""

    worker: str
    python: str  # Pyodide's scripts, bundled with our loader.
    wasm: str
    library: str  # Only the standard modules that our code needs, compiled.
    bundle: str  # The part of our package that a puzzle page needs first, compiled.


class Runtime(NamedTuple):
    wheel: str
    backend: BackendFiles
    lazy_bundles: list[dict[str, object]]  # The path and size of each other part of our package.
    packed_directory: Path  # The output of packing/pack.mjs.


def add_runtime(output: BuildOutput) -> Runtime:
    with tempfile.TemporaryDirectory() as temporary_directory:
        [built] = WheelBuilder(str(ROOT)).build(
            directory=temporary_directory, versions=["standard"]
        )
        wheel = Path(built)
        packed = _pack_wheel(wheel)
        wheel_path = output.add_file(f"wheels/{wheel.name}", wheel.read_bytes(), "never")
    lazy_bundles = [_add_lazy_bundle(output, packed, name) for name in LAZY_BUNDLE_POLICIES]
    return Runtime(wheel_path, _add_backend_files(output, packed), lazy_bundles, packed)


def find_hosted_wheel(project: str) -> Path:
    [wheel] = HOSTED_WHEELS.glob(f"{project}-*.whl")
    return wheel


def _add_lazy_bundle(output: BuildOutput, packed: Path, name: str) -> dict[str, object]:
    content = (packed / f"{name}.gz").read_bytes()
    path = output.add_asset(f"{name}.bin", content, LAZY_BUNDLE_POLICIES[name])
    return {"path": path, "bytes": len(content)}


def _add_backend_files(output: BuildOutput, packed: Path) -> BackendFiles:
    wasm = output.add_asset("pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes())
    python = output.add_asset(
        "pyodide.js", bundle_script("site/platform/pyodide.ts", "--format=esm")
    )
    # Not named .gz: some hosts serve that with Content-Encoding, and the browser would inflate it.
    library = output.add_asset("python.bin", (packed / "startup.gz").read_bytes())
    bundle = output.add_asset("puzzlepad.bin", (packed / "bundle.gz").read_bytes())
    # The library and the bundle are listed so that a change to either renames the worker, which
    # invalidates its snapshot.
    asset_paths = {"wasm": wasm, "python": python, "library": library, "bundle": bundle}
    files = {name: f"./{Path(path).name}" for name, path in asset_paths.items()}
    constants = format_defines(FILES={**files, "wasmBytes": len(output.files[wasm])})
    worker = bundle_script("site/backend/worker.ts", "--format=esm", *constants)
    return BackendFiles(output.add_asset("judge.js", worker), python, wasm, library, bundle)


def _pack_wheel(wheel: Path) -> Path:
    micropip = find_hosted_wheel("micropip")
    inputs = (wheel, micropip, PYODIDE / "package.json", *sorted(_PACKING.glob("*.*")))
    script = _PACKING / "pack.mjs"
    return run_cached_step(
        "packed", inputs, lambda directory: run_command("node", script, micropip, wheel, directory)
    )
