"""Builds one Java file, whose name need not match any of its classes."""

import re
import shutil
from pathlib import Path

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message, read_package_text
from puzzlepad.execution.toolchains.cache import get_or_build
from puzzlepad.execution.toolchains.tools import BuildError, Executable, Tool, find_tool, run_tool

_COMMENT_OR_LITERAL = re.compile(
    r'''//.*|/\*[\s\S]*?\*/|"""(?:\\[\s\S]|[^\\])*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*\''''
)
_PUBLIC_TYPE = re.compile(r"\bpublic\b[^;]*?\b(?:class|interface|enum|record)\s+([\w$]+)")
# The name and the descriptor of `void main(String[])` in a class file's constant pool.
_MAIN_SIGNATURE = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")
# The serial collector starts faster. Without performance data, a killed JVM leaves no file.
_RUN_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true")
# On Windows the default encoding is the ANSI code page.
_ENCODING_FLAGS = tuple(f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr"))
_LAUNCHER_CLASS = "PuzzlepadLauncher"
# Disables the optimising JIT in javac's own JVM, which exits too soon to benefit from it.
_JAVAC_JVM_FLAGS = ("-J-XX:TieredStopAtLevel=1",)


def find_compiler() -> Tool:
    return find_tool("javac", version_option="-version")


def build_executable(tool: Tool, source: Path) -> Executable:
    text = source.read_bytes().decode("utf-8-sig", errors="replace")
    name = _find_public_type(text) or source.stem
    launcher_text = read_package_text(f"execution/toolchains/{_LAUNCHER_CLASS}.java")

    def compile_classes(directory: Path) -> list[Path]:
        copy = directory / f"{name}.java"  # javac requires the public class's name.
        copy.write_bytes(text.encode())
        launcher = directory / f"{_LAUNCHER_CLASS}.java"
        launcher.write_bytes(launcher_text.encode())
        path_options = ["-cp", str(directory), "-d", str(directory)]
        options = [*_JAVAC_JVM_FLAGS, "-encoding", "UTF-8", "-nowarn"]
        status, log = run_tool([*tool.command, *options, *path_options, str(copy), str(launcher)])
        if status:
            raise BuildError(source, log.replace(str(copy), str(source)))
        return []

    directory, _ = get_or_build((tool, name, text, launcher_text), compile_classes)
    main = _find_main_class(directory, name, source)
    flags = [*_RUN_FLAGS, *_ENCODING_FLAGS, "-cp", str(directory)]
    return Executable([_find_runtime(tool), *flags, _LAUNCHER_CLASS, main], (source,))


def _find_public_type(text: str) -> str | None:
    code, block_count = _COMMENT_OR_LITERAL.sub(" ", text), 1
    while block_count:  # Removes the innermost blocks until only top-level types remain.
        code, block_count = re.subn(r"\{[^{}]*\}", ";", code)
    match = _PUBLIC_TYPE.search(code)
    return match[1] if match else None


def _find_main_class(directory: Path, preferred: str, source: Path) -> str:
    classes = [
        file.relative_to(directory).with_suffix("")
        for file in directory.rglob("*.class")
        if file.stem != _LAUNCHER_CLASS
        and all(marker in file.read_bytes() for marker in _MAIN_SIGNATURE)
    ]
    if not classes:
        raise InputError(Message("execution.no_main", path=source))
    best = min(classes, key=lambda c: (c.name != preferred, c.name != "Main", "$" in c.name, c))
    return ".".join(best.parts)


def _find_runtime(javac: Tool) -> str:
    """Prefers the `java` in the directory of `javac`, since an older JVM rejects its classes."""
    sibling = shutil.which("java", path=Path(javac.command[0]).resolve().parent)
    return sibling or "java"
