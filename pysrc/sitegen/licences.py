"""Gathers the licences of everything that the site ships into one file."""

import json
from collections.abc import Iterator
from zipfile import ZipFile

from sitegen.output import BuildOutput
from sitegen.toolchain import HOSTED_WHEELS, ROOT


def add_licences(output: BuildOutput) -> None:
    parts = [
        ("Puzzlepad", (ROOT / "LICENSE").read_text("utf-8")),
        *_read_npm_licences(),
        *_read_wheel_licences(),
    ]
    text = "\n\n".join(
        f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{terms.strip()}" for name, terms in parts
    )
    # The byte-order mark declares the encoding, which static hosts often omit.
    output.add_file("licences.txt", f"{text}\n".encode("utf-8-sig"))


def _read_npm_licences() -> Iterator[tuple[str, str]]:
    lock = json.loads((ROOT / "package-lock.json").read_bytes())
    for path, package in lock["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if name and not package.get("dev") and not name.startswith("@types/"):
            # A package that carries no licence file has one in site/licences/.
            files = sorted((ROOT / path).glob("[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*")) or sorted(
                (ROOT / "site/licences" / name).iterdir()
            )
            yield f"{name} {package['version']}", "\n\n".join(f.read_text("utf-8") for f in files)


def _read_wheel_licences() -> Iterator[tuple[str, str]]:
    for wheel in sorted(HOSTED_WHEELS.glob("*.whl")):
        with ZipFile(wheel) as archive:
            files = [name for name in archive.namelist() if "LICENSE" in name]
            terms = "\n\n".join(archive.read(name).decode() for name in files)
        yield " ".join(wheel.name.split("-")[:2]), terms
