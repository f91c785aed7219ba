"""Builds the compiler's /usr directory: headers, libraries and Puzzlepad's runtime."""

from pathlib import Path

from puzzlepad.languages.clang import commands
from sitegen.compiler.headers import build_headers
from sitegen.compiler.libcxx import get_rebuilt_objects
from sitegen.compiler.llvm import FileContents, build_files, create_tar, read_stock_sysroot
from sitegen.toolchain import ROOT

RUNTIME_DIRECTORY = ROOT / "site/execution/languages/cpp/runtime"

_LIBRARY_DIRECTORY = "lib/wasm32-wasip1/"
_STOCK_LIBRARIES = (
    "crt1-command.o",
    *(f"lib{name}.a" for name in ("c", "c++", "c++abi", "c-printscan-long-double")),
    "libwasi-emulated-signal.a",
)
# Named on the linker's command line. The other objects are archived, and linked only if used.
_NAMED_OBJECTS = (
    *("system.o", "memory-usage.o", "allocator.o"),
    *("address-sanitizer.o", "checked-calls.o", "checked-streams.o"),
)


def build_sysroot() -> bytes:
    """Returns the sysroot as a tar file."""
    stock_files = read_stock_sysroot()
    runtime_headers = {
        file.relative_to(RUNTIME_DIRECTORY).as_posix(): file.read_bytes()
        for file in RUNTIME_DIRECTORY.glob("include/**/*.h*")
    }
    files = build_headers(stock_files, runtime_headers) | _build_runtime_libraries(stock_files)
    files |= {
        _LIBRARY_DIRECTORY + name: stock_files[_LIBRARY_DIRECTORY + name]
        for name in _STOCK_LIBRARIES
    }
    files[_LIBRARY_DIRECTORY + "libbuiltins.a"] = stock_files[
        "lib/wasm32-unknown-wasip1/libclang_rt.builtins.a"
    ]
    files |= {file.name: file.read_bytes() for file in RUNTIME_DIRECTORY.glob("*.txt")}
    return create_tar(files)


def _build_runtime_libraries(stock_files: FileContents) -> FileContents:
    sources = [file for file in sorted(RUNTIME_DIRECTORY.iterdir()) if file.is_file()]
    compile_commands = {
        f"{file.stem}.o": _get_compile_command(file)
        for file in sources
        if file.suffix in (".c", ".cpp", ".s")
    }
    objects = get_rebuilt_objects() | build_files(
        compile_commands, {file.name: file.read_bytes() for file in sources}, stock_files
    )
    libraries = {name: objects.pop(name) for name in _NAMED_OBJECTS}
    libraries |= build_files(
        {"libjudge.a": ["ar", "rcsD", "libjudge.a", *sorted(objects)]}, objects, {}
    )
    return {_LIBRARY_DIRECTORY + name: content for name, content in libraries.items()}


def _get_compile_command(source: Path) -> list[str]:
    files = ["-o", f"{source.stem}.o", source.name]
    if source.suffix == ".s":
        target = ["-triple", "wasm32-unknown-wasip1", "-target-feature", "+exception-handling"]
        return ["clang", "-cc1as", *target, "-filetype", "obj", *files]
    cpp_flags = [*commands.CPP_INCLUDE_FLAGS, *commands.EXCEPTION_FLAGS]
    return [
        *(*commands.COMPILER_COMMAND, "-O2", "-Werror", "-fno-builtin", "-relaxed-aliasing"),
        *(cpp_flags if source.suffix == ".cpp" else ["-std=gnu23"]),
        *(
            *commands.C_INCLUDE_FLAGS,
            f"-DSHADOW_OFFSET={commands.STACK_BYTES}",
            "-emit-obj",
            *files,
        ),
    ]
