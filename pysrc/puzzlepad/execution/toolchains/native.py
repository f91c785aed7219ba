"""Builds C and C++ with GCC or Clang: as a judge does, or with checks for undefined behaviour."""

import re
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from puzzlepad.core.messages import Message, read_package_text
from puzzlepad.execution.toolchains.cache import cache_files, get_cache_directory, get_or_build
from puzzlepad.execution.toolchains.linking import get_stack_options, targets_msvc
from puzzlepad.execution.toolchains.tools import (
    BuildError,
    Executable,
    ForkServerConfig,
    Tool,
    find_tool,
    format_operand,
    get_executable_path,
    read_prerequisites,
    run_compiler,
    run_tool,
)
from puzzlepad.execution.toolchains.warnings import select_warnings

_UBSAN_CHECKS = (
    "bounds,builtin,float-cast-overflow,integer-divide-by-zero,return,shift,"
    "signed-integer-overflow,unreachable,vla-bound"
)
# Values of -fsanitize in order of preference, each with the notes that say which checks it lacks.
_SANITIZER_SETS = {
    f"address,{_UBSAN_CHECKS}": (),
    _UBSAN_CHECKS: (Message("execution.no_address_checks"),),
}
_LIBCPP_CHECKS = "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"

# The text that may precede the #include of a precompiled header, whose name replaces %b: comments,
# pragmas and system headers. Anything else, such as a macro, could change the header's meaning.
_PREAMBLE = rb"(?:\xef\xbb\xbf|\s|//.*|/\*[\s\S]*?\*/|#\s*pragma.*|#\s*include\s*<(?!%b).*)*+"
TESTLIB = "testlib.h"
_STDCXX_HEADER = "bits/stdc++.h"
_NEXT_INCLUDE = re.compile(
    rb"(?:\xef\xbb\xbf|\s|//(?:.*\\\r?\n)*.*|/\*[\s\S]*?\*/|#\s*pragma.*)*+#\s*include\s*<([\w.]+)>"
)
# A precompiled header is never rebuilt, so it must not hold a header that the user may edit.
_STANDARD_HEADERS = (
    "algorithm array assert.h bit bitset cassert cctype cfloat chrono climits cmath complex "
    "cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip ios iostream "
    "istream iterator limits limits.h list map math.h memory numeric optional ostream queue random "
    "ranges set sstream stack stdint.h stdio.h stdlib.h string string.h string_view tuple "
    "type_traits unordered_map unordered_set utility vector"
)
# GCC before version 8, as in many MinGW installations, supports neither C++20 nor C17.
_OLD_GCC_VERSION = re.compile(r"\) [5-7]\.\d+\.\d+")
_OLD_GCC_STANDARDS = {"c": "gnu11", "c++": "gnu++1z"}


def find_cpp_compiler() -> Tool:
    return find_tool("g++", "clang++", variable="CXX", flags_variable="CXXFLAGS")


def find_c_compiler() -> Tool:
    return find_tool("gcc", "clang", "cc", variable="CC", flags_variable="CFLAGS")


class NativeBuilder(NamedTuple):
    language: str  # The value of the compiler's -x option.
    standard: str
    include_directories: tuple[Path, ...] = ()
    library_directory: Path | None = None  # Searched for `#include <...>` too.
    original_source: Path | None = None  # The user's file, if the source is its hooked copy.
    testlib_text: str | None = None  # The contents of the testlib.h that the source includes.
    # Whether the source is rebuilt after every save, so that compile time matters most.
    is_rebuilt_often: bool = False

    def build_unchecked(self, tool: Tool, source: Path) -> Executable:
        if self.testlib_text:
            # A testlib program takes far longer to compile than to run. Without -fwhole-program,
            # GCC also compiles the testlib functions that are never called.
            whole_program = [] if _is_clang(tool) else ["-fwhole-program"]
            return self._build_executable(tool, source, ["-O1", *whole_program])
        # With the user's -Werror, adding -Wall could fail a build that would otherwise succeed.
        flags = ["-O2"] if "-Werror" in tool.flags else ["-O2", "-Wall"]
        return self._build_executable(tool, source, flags)

    def build_checked(self, tool: Tool, source: Path) -> Executable:
        build_unchecked = cache(partial(self.build_unchecked, tool, source))
        sanitizer_flags, notes = self._probe_sanitizers(tool)
        # GCC's -Og compiles as fast as -O0, and runs faster. Clang's -Og optimises faults away.
        flags = [
            "-O0" if _is_clang(tool) else "-Og",
            "-g1",
            *sanitizer_flags,
            *self._get_library_check_flags(source),
        ]
        if self.is_rebuilt_often and not _is_clang(tool):
            # The same checks as calls instead of inline code, which compile faster and run slower.
            flags.append("--param=asan-instrumentation-with-call-threshold=0")
        try:
            executable = self._build_executable(tool, source, flags)
        except BuildError:
            # The unchecked build usually raises too, with a log that has no debug-mode types.
            return build_unchecked()._replace(notes=(Message("execution.no_checked_build"),))
        return executable._replace(build_unchecked=build_unchecked, notes=notes)

    def _build_executable(self, tool: Tool, source: Path, flags: Sequence[str]) -> Executable:
        options = [*self._get_platform_options(tool), "-DONLINE_JUDGE", "-pipe", *flags]
        link_options = _get_link_options(tool)
        server_objects = self._compile_fork_server(tool)
        include_options = self._get_include_options()

        def compile_source(directory: Path) -> list[Path]:
            header_options = self._precompile_header(tool, source, options)
            # -x is explicit, since compilers recognise a suffix in only some letter cases.
            inputs = [f"-x{self.language}", format_operand(source), "-xnone", *server_objects]
            dependency_file, output = directory / "rules", get_executable_path(directory)
            outputs = ["-MMD", "-MF", str(dependency_file), "-o", str(output)]
            command = [*tool.command, *options, *header_options, *include_options, *inputs]
            # The user's flags come last: they take precedence, and libraries must follow objects.
            command += [*outputs, *link_options, *tool.flags]
            command += [] if targets_msvc(tool) else ["-lm"]
            (directory / "log").write_bytes(run_compiler(command, source).encode())
            cache_directory = get_cache_directory()
            dependencies = dict.fromkeys([source, *read_prerequisites(dependency_file)])
            return [file for file in dependencies if not file.is_relative_to(cache_directory)]

        key = tool, options, link_options, include_options, server_objects, Path.cwd(), source
        directory, source_files = get_or_build(key, compile_source)
        return Executable(
            [str(get_executable_path(directory))],
            tuple(source_files),
            select_warnings((directory / "log").read_bytes().decode(), source_files),
            # With lazy binding, every forked process would resolve the libraries' symbols again.
            fork_server=ForkServerConfig((("LD_BIND_NOW", "1"),)) if server_objects else None,
        )

    def _get_platform_options(self, tool: Tool) -> list[str]:
        is_old = _OLD_GCC_VERSION.search(tool.identity) and not _is_clang(tool)
        options = [f"-std={_OLD_GCC_STANDARDS[self.language] if is_old else self.standard}"]
        if sys.platform == "win32" and self.testlib_text and "-DFOR_WINDOWS" not in tool.flags:
            options.append("-DFOR_LINUX")  # Otherwise a testlib validator requires CRLF.
        if self.language == "c++" and _is_clang(tool):
            # -idirafter is searched last, so the shim is used only if the library lacks the header.
            shim_text = read_package_text("execution/toolchains/portable_stdc++.h")
            options += ["-idirafter", str(_cache_file(_STDCXX_HEADER, shim_text).parents[1])]
        return options

    def _get_include_options(self) -> list[str]:
        # With -I, a user's file named `queue` would shadow the standard header.
        options = [f"-iquote{directory}" for directory in self.include_directories]
        options += [f"-I{self.library_directory}"] if self.library_directory else []
        if self.testlib_text is None:
            return options
        testlib_directory = _cache_file(TESTLIB, self.testlib_text).parent
        return [f"-iquote{testlib_directory}", *options, f"-I{testlib_directory}"]

    def _precompile_header(self, tool: Tool, source: Path, options: list[str]) -> list[str]:
        """Returns the options that load the precompiled leading headers of `source`, if any."""
        text = self._get_prefix_header((self.original_source or source).read_bytes())
        if self.language != "c++" or text is None or _has_forced_include(tool):
            return []
        if sys.platform == "win32":  # Some MinGW releases crash on a large precompiled header.
            return []
        # Clang records the header's path, so the header must already be at its final path.
        header = _cache_file("everything.h", text)
        is_clang = _is_clang(tool)
        output_name = "everything.pch" if is_clang else "everything.h.gch"
        command = [*tool.command, *options, *tool.flags, "-w", "-c", "-xc++-header", str(header)]
        if is_clang:
            command += ["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"]

        def compile_header(directory: Path) -> list[Path]:
            # GCC falls back to this copy if it cannot use the precompiled header.
            (directory / header.name).write_bytes(header.read_bytes())
            run_compiler([*command, "-o", str(directory / output_name)], source)
            return []

        try:
            directory, _ = get_or_build((tool, command), compile_header)
        except BuildError:
            return []
        if is_clang:
            return ["-include-pch", str(directory / output_name)]
        return ["-include", str(directory / header.name)]

    def _get_prefix_header(self, code: bytes) -> str | None:
        """Returns header text that can be included before `code` without changing its meaning."""
        has_stdcxx = _starts_with_include(code, _STDCXX_HEADER)
        stdcxx_include = f"#include <{_STDCXX_HEADER}>\n" if has_stdcxx else ""
        if self.testlib_text and _starts_with_include(code, TESTLIB):
            return stdcxx_include + self.testlib_text
        if self.is_rebuilt_often and not has_stdcxx:
            return _list_leading_includes(code) or None
        return stdcxx_include or None

    def _get_library_check_flags(self, source: Path) -> list[str]:
        if self.language != "c++":
            return []
        # In libstdc++'s full debug mode, pb_ds verifies the whole tree after every operation.
        if re.search(rb"pb_ds|extc\+\+", source.read_bytes()):
            return [_LIBCPP_CHECKS, "-D_GLIBCXX_ASSERTIONS"]
        wrapper_text = read_package_text("execution/toolchains/quick_debug.h")
        wrapper = _cache_file("debug/debug.h", wrapper_text)
        return [_LIBCPP_CHECKS, "-D_GLIBCXX_DEBUG", "-isystem", str(wrapper.parents[1])]

    def _probe_sanitizers(self, tool: Tool) -> tuple[list[str], tuple[Message, ...]]:
        """Returns the flags and notes of the first working entry of _SANITIZER_SETS.

        A sanitizer's runtime library may be missing, or fail to start, as under `ulimit -v`.
        """
        # The probe calls _Exit, because the leak check at a normal exit may fail independently.
        probe_code = "#include <stdlib.h>\nint main(int n, char **argv) { _Exit(1 / n - 1); }\n"
        for names, notes in _SANITIZER_SETS.items():
            flags = [f"-fsanitize={names}", "-fno-sanitize-recover=all"]
            probe = self._compile_support_code(tool, probe_code, flags)
            if probe and run_tool([str(probe)])[0] == 0:
                return flags, notes
        return [], (Message("execution.no_sanitizers"),)

    def _compile_fork_server(self, tool: Tool) -> list[str]:
        """Returns the object files to link, or an empty list if there can be no fork server."""
        if sys.platform != "linux" or _has_forced_include(tool):
            return []
        code = read_package_text("execution/toolchains/fork_server.c")
        object_file = self._compile_support_code(tool, code, ["-c", "-fPIC", "-fno-sanitize=all"])
        return [str(object_file)] if object_file else []

    def _compile_support_code(self, tool: Tool, code: str, flags: list[str]) -> Path | None:
        """Returns the compiler's output file, or None if `code` does not compile."""

        def compile_code(directory: Path) -> list[Path]:
            source = directory / ("support.c" if self.language == "c" else "support.cpp")
            source.write_text(code)
            output = ["-o", str(get_executable_path(directory))]
            run_compiler([*tool.command, str(source), *tool.flags, "-w", *flags, *output], source)
            return []

        try:
            return get_executable_path(get_or_build((tool, code, flags), compile_code).directory)
        except BuildError:
            return None


def _get_link_options(tool: Tool) -> list[str]:
    options = [part for option in get_stack_options(tool) for part in ("-Xlinker", option)]
    if sys.platform == "win32" and not _is_clang(tool):
        options.append("-static")  # Another program's libstdc++-6.dll may come first on PATH.
    return options


def _starts_with_include(code: bytes, header: str) -> bool:
    name = re.escape(header.encode())
    return bool(re.match(_PREAMBLE % name + rb'#\s*include\s*[<"](?:.*/)?' + name, code))


def _list_leading_includes(code: bytes) -> str:
    """Returns the #include lines of _STANDARD_HEADERS that precede any other code or directive."""
    lines, position, names = [], 0, _STANDARD_HEADERS.split()
    while (match := _NEXT_INCLUDE.match(code, position)) and match[1].decode() in names:
        lines.append(f"#include <{match[1].decode()}>\n")
        position = match.end()
    return "".join(lines)


def _is_clang(tool: Tool) -> bool:
    """Tests the version text of `tool` and not its name, since `g++` is Clang on macOS."""
    return "clang" in tool.identity


def _has_forced_include(tool: Tool) -> bool:
    """A header in -include would also be compiled into our support code, and be defined twice."""
    return any(flag.lstrip("-").startswith(("include", "imacros")) for flag in tool.flags)


def _cache_file(name: str, text: str) -> Path:
    return cache_files({name: text}) / name


C = NativeBuilder("c", "gnu17")
CPP = NativeBuilder("c++", "gnu++2a")  # Older compilers accept only this name for C++20.
# The value of -std for each of the page's standards.
CPP_STANDARDS = {"c++17": "gnu++17", "c++20": CPP.standard, "c++23": "gnu++2b"}
BUILDERS_BY_LANGUAGE = {"c": C, "cpp": CPP}
