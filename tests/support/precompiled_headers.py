"""Shares precompiled C++ headers between tests, since each takes about ten seconds to generate.

They are cached on disk, in files named by the SHA-256 of their command line. The Node toolchain
(tests/integration/cpp/worker-host.ts) and Chromium both read and write that directory.
"""

import hashlib
import os
import tarfile
from contextlib import contextmanager
from functools import cache

from puzzlepad.languages.clang.commands import CompileSettings, get_precompiled_header
from sitegen.cache import run_cached_step

# For a job that builds several programs, and may precompile headers with and without sanitizers.
BUILD_TIMEOUT_MS = 240_000

_COMMAND_LINES = [
    " ".join(
        get_precompiled_header(CompileSettings("cpp", "c++20", has_sanitizers, False))["command"]
    )
    for has_sanitizers in (True, False)
]
# Headers are transferred through the host, since Playwright takes seconds to serialize 25 MB.
_TRANSFER_HEADER = """async ({ siteUrl, sysrootPath, commandLine, fileName, method }) => {
  const cache = await caches.open(`puzzlepad-headers-${siteUrl}`);
  const key = `${siteUrl}${sysrootPath}?${encodeURIComponent(commandLine)}`;
  if (method === "GET") return cache.put(key, await fetch(siteUrl + fileName));
  const body = await (await cache.match(key))?.arrayBuffer();
  if (body) await fetch(siteUrl + fileName, { method, body });
}"""


def find_sysroot(dist):
    return next(dist.glob("assets/sysroot-*"))


@cache
def get_header_directory(dist):
    """Returns the cache directory, which is keyed by the headers in the sysroot of `dist`."""
    with tarfile.open(find_sysroot(dist)) as archive:
        contents = [
            archive.extractfile(member).read()
            for member in archive
            if not member.name.startswith("lib/")
        ]
    return run_cached_step("precompiled-headers", contents, lambda _directory: None)


@contextmanager
def share_precompiled_headers(ui, host, browser_name):
    """Preloads the cached C++20 headers into `ui`, and on exit caches any that it generated."""
    if browser_name != "chromium":  # The other browsers must show that they can generate one.
        yield
        return
    dist = host.directory
    paths = {
        command_line: get_header_directory(dist) / hashlib.sha256(command_line.encode()).hexdigest()
        for command_line in _COMMAND_LINES
    }

    def transfer_header(command_line, method):
        sysroot_path = find_sysroot(dist).relative_to(dist).as_posix()
        arguments = {"siteUrl": host.url, "sysrootPath": sysroot_path, "method": method}
        arguments |= {"commandLine": command_line, "fileName": paths[command_line].name}
        ui.page.evaluate(_TRANSFER_HEADER, arguments)

    ui.page.goto(f"{host.url}licences.txt")  # Has the site's origin, and runs no script.
    for command_line, path in paths.items():
        if path.exists():
            host.uploads[path.name] = path.read_bytes()
            transfer_header(command_line, "GET")
    yield
    for command_line, path in paths.items():
        if not path.exists():
            transfer_header(command_line, "PUT")
            if path.name in host.uploads:
                temporary_path = path.with_name(f"{os.getpid()}.tmp")
                temporary_path.write_bytes(host.uploads[path.name])
                temporary_path.replace(path)
