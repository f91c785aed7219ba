"""Runs the page's compiler under Node, to build the libraries that are shipped with it."""

import io
import json
import os
import subprocess
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sitegen.scripts import bundle_script
from sitegen.toolchain import NODE_MODULES

CLANG_PACKAGE = NODE_MODULES / "@yowasp/clang"
LLVM_MODULE = CLANG_PACKAGE / "gen/llvm.core.wasm"

FileContents = dict[str, bytes]


def read_stock_sysroot() -> FileContents:
    """Returns the headers and libraries of @yowasp/clang, by their paths under /usr."""
    with tarfile.open(CLANG_PACKAGE / "gen/llvm-resources.tar") as archive:
        files = {member.name: archive.extractfile(member) for member in archive if member.isfile()}
        return {name: file.read() for name, file in files.items() if file}


def build_files(
    commands: dict[str, list[str]], sources: FileContents, sysroot: FileContents
) -> FileContents:
    """Runs `commands`, keyed by output file, in any order. Returns the output files."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory, script = Path(temporary_directory), Path(temporary_directory, "llvm.mjs")
        script.write_bytes(bundle_script("pysrc/sitegen/compiler/llvm.ts", "--format=esm"))
        files = sources | {f"usr/{name}": content for name, content in sysroot.items()}
        (directory / "files.tar").write_bytes(create_tar(files))

        def run_commands(command_items: list[tuple[str, list[str]]]) -> None:
            subprocess.run(
                ["node", script, LLVM_MODULE, directory],
                input=json.dumps(command_items),
                text=True,
                check=True,
            )

        command_items = list(commands.items())
        worker_count = min(os.cpu_count() or 1, 4, len(command_items))
        with ThreadPoolExecutor(worker_count) as pool:
            list(
                pool.map(
                    run_commands,
                    (
                        command_items[worker_index::worker_count]
                        for worker_index in range(worker_count)
                    ),
                )
            )
        return {name: (directory / name).read_bytes() for name in commands}


def create_tar(files: FileContents) -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()
