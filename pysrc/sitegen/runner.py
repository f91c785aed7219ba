"""Adds the files that the page passes to a sandboxed Python interpreter."""

from typing import NamedTuple

from sitegen.output import BuildOutput, compute_integrity
from sitegen.runtime import Runtime, find_hosted_wheel
from sitegen.scripts import bundle_script

# Each module that is installed when a program imports it, and the project that provides it. These
# are pinned in requirements/hosted.txt.
HOSTED_PROJECTS = {"atcoder": "ac_library_python", "sortedcontainers": "sortedcontainers"}

# No other source is allowed, so neither the frame nor its worker can make a request.
_FRAME_POLICY = (
    "default-src 'none'; script-src '{hash}' 'wasm-unsafe-eval' blob: data:; worker-src data:"
)


class RunnerAssets(NamedTuple):
    config: dict[str, object]  # Read by site/execution/languages/python/interpreter-pool.ts.
    frame_script_hash: str  # For the pages' Content-Security-Policy, which the frame inherits.


def add_runner(output: BuildOutput, runtime: Runtime) -> RunnerAssets:
    def add_runner_asset(name: str, content: bytes) -> str:
        return output.add_asset(name, content, "with-runner")

    def read_packed_file(name: str) -> bytes:
        return (runtime.packed_directory / name).read_bytes()

    frame_script = bundle_script("site/execution/languages/python/frame.ts").strip()
    script_hash = compute_integrity(frame_script)
    policy = _FRAME_POLICY.format(hash=script_hash)
    wheels = {module: find_hosted_wheel(project) for module, project in HOSTED_PROJECTS.items()}
    config: dict[str, object] = {
        "frame": (
            f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{policy}">'
            f"<script>{frame_script.decode()}</script>"
        ),
        "script": add_runner_asset(
            "sandbox.js", bundle_script("site/execution/languages/python/worker.ts", "--format=esm")
        ),
        "runtime": {
            "wasm": runtime.backend.wasm,
            "stdlib": add_runner_asset("python-full.zip", read_packed_file("full.zip")),
            "runner": add_runner_asset("runner.zip", read_packed_file("runner.zip")),
        },
        "micropip": add_runner_asset("micropip.zip", read_packed_file("micropip.zip")),
        "hosted": [
            {
                "module": module,
                "name": wheel.name,
                "path": add_runner_asset(f"{module}.whl", wheel.read_bytes()),
            }
            for module, wheel in wheels.items()
        ],
        "wheel": runtime.wheel,
    }
    return RunnerAssets(config, script_hash)
