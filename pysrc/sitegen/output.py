"""The files of one build, collected in memory and written together."""

import base64
import hashlib
import shutil
from pathlib import Path, PurePosixPath
from typing import Literal

# When the service worker caches a file: on the first visit; likewise, but with Save-Data on first
# use of the runner; on first use of the compiler; or never.
CachePolicy = Literal["always", "with-runner", "with-compiler", "never"]


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def compute_integrity(content: bytes) -> str:
    """Hashes `content` in the format of Subresource Integrity and Content-Security-Policy."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


class BuildOutput:
    """Paths are relative to the site's root."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.cache_policies: dict[str, CachePolicy] = {}

    def add_file(self, path: str, content: bytes, cache_policy: CachePolicy = "always") -> str:
        self.files[path] = content
        self.cache_policies[path] = cache_policy
        return path

    def add_asset(self, name: str, content: bytes, cache_policy: CachePolicy = "always") -> str:
        """Adds `content` under a name with its hash, so that builds cannot be mixed."""
        file = PurePosixPath(name)
        return self.add_file(
            f"assets/{file.stem}-{compute_digest(content)}{file.suffix}", content, cache_policy
        )

    def compute_build_id(self) -> str:
        """Builds with equal ids have the same assets."""
        return compute_digest(
            " ".join(sorted(p for p in self.files if p.startswith("assets/"))).encode()
        )

    def write_files(self, directory: Path) -> None:
        shutil.rmtree(directory, ignore_errors=True)
        for path, content in self.files.items():
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / path).write_bytes(content)
