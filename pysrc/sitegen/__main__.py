"""Builds the site: `python -m sitegen OUTPUT_DIRECTORY`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from puzzlepad.puzzles.registry import list_puzzles
from sitegen.compiler import add_compiler
from sitegen.licences import add_licences
from sitegen.offline import add_service_worker
from sitegen.output import BuildOutput
from sitegen.pages import SITE, Assets, add_pages
from sitegen.runner import add_runner
from sitegen.runtime import add_runtime
from sitegen.scripts import add_modules, bundle_script


def main(output_directory: Path) -> None:
    output = BuildOutput()
    puzzles = list_puzzles()
    # These steps mostly wait for esbuild or hashlib, so threads run them in parallel.
    with ThreadPoolExecutor() as pool:
        compiler = pool.submit(add_compiler, output)
        entries = pool.submit(add_modules, output, [puzzle.name for puzzle in puzzles])
        runtime = add_runtime(output)
        assets = Assets(
            runtime=runtime,
            runner=add_runner(output, runtime),
            compiler=compiler.result(),
            entries=entries.result(),
            boot=bundle_script("site/backend/boot.ts").decode().strip(),
            icon=output.add_asset("icon.svg", (SITE / "templates/icon.svg").read_bytes()),
        )
    add_pages(output, puzzles, assets)
    add_licences(output)
    add_service_worker(output)
    output.write_files(output_directory)
    print(f"Built {len(output.files)} files in {output_directory}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
