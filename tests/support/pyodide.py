"""Runs Python code in the real Pyodide, under Node."""

import gzip
import json
import subprocess
from pathlib import Path

from puzzlepad.rpc.dispatcher import LAZY_HANDLERS
from sitegen.runtime import LAZY_BUNDLE_POLICIES


def run_in_pyodide(code, **files):
    request = json.dumps({"code": code, **files}, default=str)
    script = Path(__file__).with_name("in_pyodide.mjs")
    return subprocess.check_output(["node", script], input=request, encoding="utf-8")


def extract_page_runtime(dist, temporary_directory, lazy_bundles=tuple(LAZY_BUNDLE_POLICIES)):
    """Inflates the start-up library and the bundles from `dist`, for `run_in_pyodide`."""

    def inflate_asset(name):
        [packed] = dist.glob(f"assets/{name}-*.bin")
        return gzip.decompress(packed.read_bytes())

    library, bundle = temporary_directory / "python.zip", temporary_directory / "puzzlepad.zip"
    library.write_bytes(inflate_asset("python"))
    bundle.write_bytes(b"".join(map(inflate_asset, ("puzzlepad", *lazy_bundles))))
    return {"library": library, "bundle": bundle}


def send_requests_to_pyodide(requests, dist, temporary_directory):
    """Returns the dispatcher's reply to each of `requests`, in the page's own Python runtime."""
    code = (
        "from puzzlepad.rpc.dispatcher import handle_request\n"
        f"result = '\\n'.join(map(handle_request, {requests!r}))"
    )
    is_lazy = any(json.loads(request)["call"] in LAZY_HANDLERS for request in requests)
    runtime = extract_page_runtime(
        dist, temporary_directory, LAZY_BUNDLE_POLICIES if is_lazy else ()
    )
    return run_in_pyodide(code, **runtime).split("\n")
