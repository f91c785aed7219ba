"""Adds the C and C++ compiler to the site. A browser downloads it only at the user's request."""

import gzip
from collections.abc import Callable, Iterable
from pathlib import Path

from puzzlepad.languages.clang import commands
from puzzlepad.languages.sanitizer_retry import RETRIED_CAUSES, RETRIED_OUTCOMES
from sitegen.cache import run_cached_step
from sitegen.compiler.llvm import CLANG_PACKAGE, LLVM_MODULE
from sitegen.compiler.sysroot import RUNTIME_DIRECTORY, build_sysroot
from sitegen.output import BuildOutput
from sitegen.scripts import bundle_script

_SCRIPT_DIRECTORY = "site/execution/languages/cpp"


def add_compiler(output: BuildOutput) -> dict[str, object]:
    """Returns the `compilerConfig` of site/execution/languages/cpp/compiler-assets.ts."""

    def add_compressed_asset(
        name: str, inputs: Iterable[Path], build_content: Callable[[], bytes]
    ) -> object:
        # A host may not compress a file this large. The suffix is not .gz, since some hosts serve
        # that with a Content-Encoding, which makes the browser decompress it.
        def write_compressed(directory: Path) -> None:
            (directory / name).write_bytes(gzip.compress(build_content(), mtime=0))

        content = (run_cached_step(name, inputs, write_compressed) / name).read_bytes()
        path = output.add_asset(f"{name}.bin", content, "with-compiler")
        return {"path": path, "bytes": len(content)}

    def add_worker(name: str) -> str:
        script = bundle_script(f"{_SCRIPT_DIRECTORY}/{name}-worker.ts", "--format=esm")
        return output.add_asset(f"cpp-{name}.js", script, "with-runner")

    version = CLANG_PACKAGE / "package.json"
    source_files = (
        *Path(__file__).parent.glob("*.*"),
        *RUNTIME_DIRECTORY.rglob("*.*"),
        Path(commands.__file__),
    )
    return {
        "llvm": add_compressed_asset("llvm", [version], LLVM_MODULE.read_bytes),
        "sysroot": add_compressed_asset("sysroot", [version, *sorted(source_files)], build_sysroot),
        "workers": {name: add_worker(name) for name in ("compiler", "program")},
        "stackBytes": commands.STACK_BYTES,
        "memoryCapacityBytes": commands.MEMORY_CAPACITY_BYTES,
        "retryWithoutSanitizers": {"outcomes": RETRIED_OUTCOMES, "causes": RETRIED_CAUSES},
    }
