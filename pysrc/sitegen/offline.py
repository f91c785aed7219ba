"""Writes the service worker, with the list of this build's files. It must be the last step."""

import json

from sitegen.output import BuildOutput, CachePolicy, compute_digest, compute_integrity
from sitegen.scripts import bundle_script

# A deployment removes the previous build's files. Runner files up to this size are cached on the
# first visit even with Save-Data, so that a tab which is still open can run code.
_MAX_PRECACHED_RUNNER_BYTES = 64_000


def add_service_worker(output: BuildOutput) -> None:
    def list_entries(policy: CachePolicy) -> list[dict[str, str | None]]:
        paths = sorted(path for path in output.files if _get_cache_policy(output, path) == policy)
        return [_make_manifest_entry(path, output.files[path]) for path in paths]

    manifest = {
        "build": output.compute_build_id(),
        "site": list_entries("always"),
        "runner": list_entries("with-runner"),
        "compiler": list_entries("with-compiler"),
    }
    # Prepended rather than passed to esbuild: Windows limits a command to 8,191 characters.
    declaration = f'"use strict";const MANIFEST = {json.dumps(manifest)};\n'.encode()
    script = bundle_script("site/platform/offline/service-worker/main.ts")
    output.add_file("service-worker.js", declaration + script, "never")


def _get_cache_policy(output: BuildOutput, path: str) -> CachePolicy:
    if (
        output.cache_policies[path] == "with-runner"
        and len(output.files[path]) <= _MAX_PRECACHED_RUNNER_BYTES
    ):
        return "always"
    return output.cache_policies[path]


def _make_manifest_entry(path: str, content: bytes) -> dict[str, str | None]:
    return {
        "url": path,
        "revision": None if path.startswith("assets/") else compute_digest(content),
        # Half-way through a deployment, a host may answer with another build's page.
        "integrity": compute_integrity(content),
    }
