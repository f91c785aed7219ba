"""Bundles the TypeScript and the style sheets with esbuild."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from puzzlepad.core.links import STRESS_PAGE
from puzzlepad.core.runs import MAX_PAGE_PYTHON_MEMORY_BYTES, MAX_WRITTEN_FILE_COUNT
from sitegen.output import BuildOutput
from sitegen.toolchain import CACHE, ROOT, get_node_tool

_OPTIONS = ["--bundle", "--minify", "--target=es2022", "--log-level=warning", "--charset=utf8"]
# A chunk's hash includes paths, so they must not depend on a symbolic link's target.
_OPTIONS += ["--preserve-symlinks"]
# Pyodide's loader names Node's modules, and never imports them in a browser.
_OPTIONS += ["--external:node:*", "--external:ws"]
_OPTIONS += [
    f"--define:RUN_LIMITS.writtenFileCount={MAX_WRITTEN_FILE_COUNT}",
    f"--define:RUN_LIMITS.pythonMemoryBytes={MAX_PAGE_PYTHON_MEMORY_BYTES}",
]


class EntryPoint(NamedTuple):
    script: str
    imports: list[str]  # Its transitive static imports, to preload.
    style: str  # The CSS itself: pages inline it, which saves a round trip before the first paint.


def bundle_script(source: str, *options: str) -> bytes:
    """Bundles `source`, a path relative to the repository, into one script, such as a worker."""
    command = [get_node_tool("esbuild"), source, *_OPTIONS, *options]
    return subprocess.check_output(command, cwd=ROOT)


def format_defines(**constants: object) -> list[str]:
    """Returns esbuild options that set each `declare const` named in `constants`."""
    return [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]


def add_modules(output: BuildOutput, puzzles: list[str]) -> dict[str, EntryPoint]:
    """Bundles each page's entry point, by page name. The index and the puzzles share chunks."""
    sources = {f"site/pages/{page}/main.ts": page for page in ("index", "statement")}
    sources |= {_write_entry(name): name for name in puzzles}
    # The stress page is bundled separately: shared chunks would add requests to the puzzles'
    # start-up.
    return _add_chunks(output, sources) | _add_chunks(
        output, {"site/pages/stress/main.tsx": STRESS_PAGE}
    )


def _add_chunks(output: BuildOutput, sources: dict[str, str]) -> dict[str, EntryPoint]:
    chunks, contents = _bundle_chunks(list(sources))

    def list_static_imports(name: str) -> Iterator[str]:
        for imported in chunks[name]["imports"]:
            if imported["kind"] == "import-statement":
                yield Path(imported["path"]).name
                yield from list_static_imports(Path(imported["path"]).name)

    entries = {
        sources[chunk["entryPoint"]]: EntryPoint(
            script=f"assets/{name}",
            imports=[f"assets/{imported}" for imported in dict.fromkeys(list_static_imports(name))],
            style=contents[Path(chunk["cssBundle"]).name].decode() if "cssBundle" in chunk else "",
        )
        for name, chunk in chunks.items()
        if chunk.get("entryPoint") in sources
    }
    # Lazy chunks are precached too, since a deployment removes them from under an open tab.
    for name, content in contents.items():
        if name.endswith(".js"):
            output.add_file(f"assets/{name}", content)
    return entries


def _write_entry(puzzle: str) -> str:
    """A static import of the view draws the page a good deal sooner than a dynamic one."""
    file = CACHE / "entries" / f"{puzzle}-page.ts"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        'import { startPuzzlePage } from "../../site/pages/puzzle/main";\n'
        f'import view from "../../site/puzzles/{puzzle}/view";\n'
        "startPuzzlePage(view);\n"
    )
    return file.relative_to(ROOT).as_posix()


def _bundle_chunks(sources: list[str]) -> tuple[dict[str, Any], dict[str, bytes]]:
    with tempfile.TemporaryDirectory() as temporary_directory:
        output_directory, metafile = (
            Path(temporary_directory, "assets"),
            Path(temporary_directory, "report.json"),
        )
        options = ("--splitting", "--format=esm", "--entry-names=[name]-[hash]")
        output_options = (f"--outdir={output_directory}", f"--metafile={metafile}")
        command = [get_node_tool("esbuild"), *sources, *_OPTIONS, *options, *output_options]
        subprocess.run(command, cwd=ROOT, check=True)
        outputs = json.loads(metafile.read_bytes())["outputs"]
        chunks = {Path(path).name: chunk for path, chunk in outputs.items()}
        return chunks, {name: (output_directory / name).read_bytes() for name in chunks}
