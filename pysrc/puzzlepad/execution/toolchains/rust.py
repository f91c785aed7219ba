"""Builds one Rust file, with the modules that it declares."""

from pathlib import Path

from puzzlepad.execution.toolchains.cache import get_or_build
from puzzlepad.execution.toolchains.linking import get_stack_options, targets_msvc
from puzzlepad.execution.toolchains.tools import (
    Executable,
    Tool,
    find_tool,
    format_operand,
    get_executable_path,
    read_prerequisites,
    run_compiler,
)

# The default crate name is the file's stem, which may not be a valid identifier.
_FLAGS = ("-O", "--edition=2021", "--crate-name=program", "--emit=link,dep-info", "-Awarnings")


def find_compiler() -> Tool:
    return find_tool("rustc", version_option="-vV")  # -vV also prints the target triple.


def build_executable(tool: Tool, source: Path) -> Executable:
    stack_options = get_stack_options(tool)
    if stack_options and not targets_msvc(tool):  # rustc then links through a C compiler.
        stack_options = [",".join(["-Wl", *stack_options])]
    link_flags = [f"-Clink-arg={option}" for option in stack_options]
    command = [*tool.command, *_FLAGS, *link_flags, format_operand(source)]

    def compile_crate(directory: Path) -> list[Path]:
        run_compiler([*command, "--out-dir", str(directory)], source)
        return read_prerequisites(directory / "program.d")

    directory, files = get_or_build((tool, command, Path.cwd()), compile_crate)
    return Executable([str(get_executable_path(directory))], tuple(files))
