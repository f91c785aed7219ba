"""The command lines of LLVM's tools, which run on files in memory with the sysroot at /usr."""

from typing import NamedTuple, TypedDict

MEGABYTE = 2**20
# Memory layout: the stack, then AddressSanitizer's shadow of all memory, then data and heap.
STACK_BYTES = 256 * MEGABYTE
MEMORY_BYTES = 1536 * MEGABYTE
SHADOW_BYTES = MEMORY_BYTES // 8
# What both kinds of build can give the data and the heap, rounded down.
MEMORY_CAPACITY_BYTES = 1024 * MEGABYTE
# Enough for most runs on small inputs, so that memory need not grow.
INITIAL_HEAP_BYTES = MEGABYTE // 2

# Clang spends many seconds trying to constant-evaluate a global like `vector<int> edges[200000]`.
# So the first attempt has a low step limit, which is raised to g++'s only if the program needs it.
INITIAL_CONSTEXPR_STEPS, MAX_CONSTEXPR_STEPS = 5_000, 40_000_000

EXECUTABLE_FILE = "program.wasm"
_LIBRARY_DIRECTORY = "/usr/lib/wasm32-wasip1"

# WASI has no processes, so Clang's driver cannot start its front end. This invokes it directly.
COMPILER_COMMAND = ["clang", "-cc1", "-triple=wasm32-unknown-wasip1", "-disable-free"]
COMPILER_COMMAND += [
    "-fvisibility=hidden",
    "-disable-llvm-verifier",
    "-discard-value-names",
    "-fgnuc-version=4.2.1",
    "-mconstructor-aliases",
]
CPP_INCLUDE_FLAGS = ["-internal-isystem", "/usr/include/c++/v1"]
C_INCLUDE_FLAGS = [
    "-internal-isystem",
    "/usr/include",
    "-internal-isystem",
    "/usr/include/wasm32-wasip1",
]
EXCEPTION_FLAGS = ["-fcxx-exceptions", "-fexceptions", "-target-feature", "+exception-handling"]
EXCEPTION_FLAGS += ["-exception-model=wasm", "-mllvm", "-wasm-enable-eh"]

_MACROS = (
    "ONLINE_JUDGE",
    "_GNU_SOURCE",
    "_WASI_EMULATED_MMAN",
    "_WASI_EMULATED_PROCESS_CLOCKS",
    "_WASI_EMULATED_SIGNAL",
    "_LIBCPP_DISABLE_DEPRECATION_WARNINGS",
    "_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
    "_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
    "_LIBCPP_ENABLE_CXX20_REMOVED_BINDER_TYPEDEFS",
    "_LIBCPP_ENABLE_CXX20_REMOVED_NEGATORS",
    "_LIBCPP_ENABLE_CXX20_REMOVED_TYPE_TRAITS",
)

# Warnings that usually mean a wrong answer.
WARNINGS = (
    "array-bounds",
    "constant-conversion",
    "division-by-zero",
    "empty-body",
    "format",
    "infinite-recursion",
    "integer-overflow",
    "literal-conversion",
    "memset-transposed-args",
    "misleading-indentation",
    "parentheses",
    "return-stack-address",
    "return-type",
    "shift-count-overflow",
    "shift-overflow",
    "sizeof-array-argument",
    "sizeof-pointer-memaccess",
    "tautological-overlap-compare",
    "uninitialized",
    "unsequenced",
    "unused-comparison",
    "xor-used-as-pow",
)
# Subgroups of `WARNINGS` that correct programs often trigger.
_NOISY_WARNINGS = (
    "logical-op-parentheses",
    "bitwise-op-parentheses",
    "dangling-else",
    "format-security",
)
# Clang's errors that are only warnings to GCC.
_CPP_ERRORS_ALLOWED_BY_GCC = ("c++11-narrowing", "register", "reserved-user-defined-literal")
_C_ERRORS_ALLOWED_BY_GCC = (
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-function-pointer-types",
    "incompatible-pointer-types",
    "int-conversion",
    "return-mismatch",
)

_SANITIZERS = (
    "address,array-bounds,builtin,float-cast-overflow,integer-divide-by-zero,null,shift-base,"
    "shift-exponent,signed-integer-overflow,unsigned-integer-overflow,vla-bound"
)
_ASAN_OPTIONS = (
    f"mapping-offset={STACK_BYTES}",
    "use-after-return=never",
    "guard-against-version-mismatch=0",
    "max-inline-poisoning-size=1000000000",
    "instrumentation-with-call-threshold=-1",
)
_FILE_OPEN_METHODS = (  # See runtime/filebuf.cpp.
    "_ZNSt3__213basic_filebufIcNS_11char_traitsIcEEE4openEPKcj",
    "_ZNSt3__214basic_ofstreamIcNS_11char_traitsIcEEE4openEPKcj",
    "_ZNSt3__214basic_ofstreamIcNS_11char_traitsIcEEE4open"
    "ERKNS_12basic_stringIcS2_NS_9allocatorIcEEEEj",
)
_ALLOCATOR_CALLS = ("malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "free")
_CHECKED_CALLS = (
    *("scanf", "fscanf", "sscanf", "gets", "fgets", "fread", "read", "vsnprintf"),
    *("strcpy", "strncpy", "strcat", "strncat"),
)
_CHECKED_METHODS = tuple(  # See runtime/checked-streams.cpp.
    f"_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEE{method}"
    for method in (
        *(f"rsER{type_code}" for type_code in "bstijlmxyfde"),
        *("7getlineEPcl", "7getlineEPclc", "3getEPcl", "3getEPclc", "4readEPcl"),
    )
)


class CompileSettings(NamedTuple):
    language: str  # "c" or "cpp"
    standard: str | None
    has_sanitizers: bool
    polls_termination: bool  # Whether to call JavaScript periodically, which Stop needs in WebKit.

    @property
    def is_cpp(self) -> bool:
        return self.language == "cpp"

    @property
    def source_file(self) -> str:
        return f"main.{self.language}"


class PrecompiledHeader(TypedDict):
    """`command` generates `file`. That takes seconds, so the page caches it, keyed by `command`."""

    file: str
    command: list[str]


def get_precompiled_header(settings: CompileSettings) -> PrecompiledHeader:
    file = "standard.pch"
    emit_flags = ["-emit-pch", "-fpch-instantiate-templates", "-fno-pch-timestamp", "-o", file]
    source = ["-xc++-header", "/usr/include/judge/precompiled.h"]
    return {"file": file, "command": [*_list_front_end_flags(settings), *emit_flags, *source]}


class SourceFeatures(NamedTuple):
    """The features that a source may use. Each is enabled only if needed, since it costs time."""

    catches_exceptions: bool
    indexes_arrays: bool
    multiplies_differences: bool  # Differences of pointers or iterators.
    has_windows_formats: bool  # Such as "%I64d".
    includes_testlib: bool


def list_compile_commands(
    settings: CompileSettings, features: SourceFeatures, *, constexpr_steps: int
) -> list[list[str]]:
    """Returns the commands that build main.o. `constexpr_steps` limits constant evaluation."""
    options = _list_front_end_flags(settings)
    header = []
    if settings.is_cpp:
        # The header has the same front-end flags. Validation would reject a cached copy.
        header = ["-include-pch", get_precompiled_header(settings)["file"], "-fno-validate-pch"]
        options += [f"-fconstexpr-steps={constexpr_steps}"]
        options += [] if features.catches_exceptions else ["-fignore-exceptions"]
    if settings.has_sanitizers:
        options += [f"-fsanitize-recover={_SANITIZERS}"]
        options += [
            argument for option in _ASAN_OPTIONS for argument in ("-mllvm", f"-asan-{option}")
        ]
    else:
        # The signed check disables -fwrapv for every type, so it is enabled only if needed.
        overflow_checks = "unsigned-integer-overflow"
        overflow_checks += ",signed-integer-overflow" * features.multiplies_differences
        options += [f"-fsanitize={overflow_checks}", f"-fsanitize-recover={overflow_checks}"]
        options += ["-fsanitize-system-ignorelist=/usr/size-overflow-ignorelist.txt"]
        options += ["-fno-strict-return", "-relaxed-aliasing"]
    if settings.polls_termination:
        options += ["-fsanitize-coverage-type=3", "-fsanitize-coverage-trace-pc"]
    options += ["-fno-finite-loops"]  # Keeps infinite loops from being optimised away.
    options += ["-debug-info-kind=line-tables-only", "-dwarf-version=4", "-I."]
    options += ["-O1"] * features.includes_testlib  # testlib.h compiles slowly at -O2.
    emit_object = ["-emit-obj", "-o", "main.o"]
    if not (settings.has_sanitizers and features.indexes_arrays):
        return [[*options, *header, *emit_object, settings.source_file]]
    emit_ir = ["-emit-llvm", "-disable-llvm-passes", "-o", "main.ll"]
    return [
        [*options, *header, *emit_ir, settings.source_file],
        ["tighten-bounds-checks", "main.ll"],  # See bounds-checks.ts.
        [*options, *emit_object, "-xir", "main.ll"],
    ]


def get_link_command(settings: CompileSettings, features: SourceFeatures) -> list[str]:
    # stack-switching.ts requires system.o to follow main.o directly.
    objects = ["system.o", "crt1-command.o", "memory-usage.o"]
    libraries = ["judge", "c-printscan-long-double", "c", "wasi-emulated-signal", "builtins"]
    wrapped = ["abort", "freopen", *_ALLOCATOR_CALLS]
    data_address = STACK_BYTES
    if settings.is_cpp:
        libraries[1:1] = ["c++", "c++abi"]
        wrapped += ["__cxa_throw", *_FILE_OPEN_METHODS]
    if settings.has_sanitizers:
        objects += ["address-sanitizer.o", "checked-calls.o"]
        wrapped += _CHECKED_CALLS
        data_address += SHADOW_BYTES
    else:
        objects += ["allocator.o"]
    if settings.has_sanitizers and settings.is_cpp:
        objects += ["checked-streams.o"]
        wrapped += _CHECKED_METHODS
    if features.has_windows_formats:
        wrapped += ["vfprintf", "vfscanf"]
    return [
        *("wasm-ld", "-o", EXECUTABLE_FILE, "main.o"),
        *(f"{_LIBRARY_DIRECTORY}/{name}" for name in objects),
        *(f"-L{_LIBRARY_DIRECTORY}", *(f"-l{name}" for name in libraries)),
        *(f"--wrap={name}" for name in wrapped),
        *("--stack-first", "-z", f"stack-size={STACK_BYTES}", f"--global-base={data_address}"),
        *(f"--initial-heap={INITIAL_HEAP_BYTES}", f"--max-memory={MEMORY_BYTES}"),
        *("--export=__stack_pointer", "--fatal-warnings"),
    ]


def _list_front_end_flags(settings: CompileSettings) -> list[str]:
    """Returns the flags that a precompiled header and a program must have in common."""
    options = [*COMPILER_COMMAND, *(f"-D{macro}" for macro in _MACROS)]
    if settings.is_cpp:
        hardening = "DEBUG" if settings.has_sanitizers else "NONE"
        options += [
            *CPP_INCLUDE_FLAGS,
            *EXCEPTION_FLAGS,
            f"-std={settings.standard}".replace("c++", "gnu++"),
        ]
        options += [f"-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_{hardening}"]
    else:
        options += ["-std=gnu17"]
    if settings.has_sanitizers:
        options += ["-O1", f"-fsanitize={_SANITIZERS},return"]
        options += ["-fsanitize-system-ignorelist=/usr/sanitizer-ignorelist.txt"]
    else:
        options += ["-O2", "-fwrapv"]
    silenced = (
        *_NOISY_WARNINGS,
        *(_CPP_ERRORS_ALLOWED_BY_GCC if settings.is_cpp else _C_ERRORS_ALLOWED_BY_GCC),
    )
    warnings = [*(f"-W{name}" for name in WARNINGS), *(f"-Wno-{name}" for name in silenced)]
    return [*options, *C_INCLUDE_FLAGS, "-Wno-everything", *warnings, "-ferror-limit", "10"]
