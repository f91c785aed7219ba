"""The headers that a user's program is compiled with: libc++'s, patched to behave like g++'s."""

import re

from sitegen.compiler.llvm import FileContents

_CPP_DIRECTORY = "include/c++/v1/"
_C_DIRECTORY = "include/wasm32-wasip1/"
_VECTOR_HEADER = _CPP_DIRECTORY + "__vector/vector.h"
# The required subset of Clang's built-in headers. The others are large, and for other processors.
_CLANG_HEADER = re.compile(r"include/(__std|__float|std|float|limits|inttypes|iso646|tgmath)[^/]*")
# Empty files, so that including one succeeds. The part of pb_ds that is supported is precompiled.
# Using any other of their contents is reported as unsupported.
_STUB_HEADERS = (
    *(f"{name}intrin.h" for name in ("imm", "x86", "xmm", "emm", "smm", "nmm")),
    *(f"ext/pb_ds/{name}_policy.hpp" for name in ("hash", "list_update", "tree", "trie")),
    *(
        f"ext/pb_ds/{name}.hpp"
        for name in ("exception", "tag_and_trait", "detail/standard_policies")
    ),
    "ext/rope",
)

_INDEX_ASSERTION = r"_LIBCPP_ASSERT_VALID_ELEMENT_ACCESS\(((__\w+) <=? (size\(\)|_Size)), [^\n]*\);"
_SIZE_TYPE = r"(?m)^  (?:typedef .* size_type|using size_type .*);"
_CONTAINER_HEADERS = (
    *("__vector/vector.h", "__vector/vector_bool.h", "array", "deque", "list", "map", "queue"),
    *("set", "stack", "string", "string_view", "unordered_map", "unordered_set"),
)
_BITSET_FIND_METHODS = """
  size_t _Find_first() const { return _Find_next(-1); }
  size_t _Find_next(size_t __position) const {
    auto __first = __base::__make_iter(0);
    if (++__position >= _Size) return _Size;
    return std::find(__first + __position, __first + _Size, true) - __first;
  }
"""
# Each patch is a file, a pattern that must match in it, and the replacement.
_PATCHES = (
    *(
        (_CPP_DIRECTORY + file, _INDEX_ASSERTION, rf'__JUDGE_INDEX(\1, "{container}", \2, \3);')
        for file, container in (
            ("__vector/vector.h", "vector"),
            ("__vector/vector_bool.h", "vector"),
            *((name, name) for name in ("array", "bitset", "deque", "string")),
        )
    ),
    # Reports a vector's initialized elements to runtime/memory-usage.c.
    (_VECTOR_HEADER, r"\A", "#include <judge/vector-memory.h>\n"),
    (
        _VECTOR_HEADER,
        r"(?s)void __vallocate\(size_type __n\) \{.*?__annotate_new\(0\);",
        r"\g<0> __JUDGE_RECORD_INITIALIZED(__begin_, __n)",
    ),
    (
        _VECTOR_HEADER,
        r"__destruct_at_end\(this->__begin_ \+ __new_size\);\n  \}",
        r"\g<0> __JUDGE_RECORD_INITIALIZED(__begin_, __new_size)",
    ),
    # libstdc++'s blocks have 512 bytes. An array of short queues would otherwise exceed a limit.
    (_CPP_DIRECTORY + "deque", r"< 256 \? 4096 /", "< 32 ? 512 /"),
    # Disables libc++'s internal assertions, one of which makes set::erase take linear time.
    (_CPP_DIRECTORY + "__assert", r"(define _LIBCPP_ASSERT_INTERNAL\(.*?\)) .*", r"\1 ((void)0)"),
    (
        _CPP_DIRECTORY + "__tree",
        r"::erase\(const_iterator __p\) \{",
        r'\g<0> _LIBCPP_ASSERT_VALID_ELEMENT_ACCESS(__p != end(), "non-dereferenceable iterator");',
    ),
    # libstdc++ can sort with a non-const operator<.
    (
        _CPP_DIRECTORY + "__algorithm/comp.h",
        r"const _Tp& __lhs, const _Up& __rhs",
        "_Tp&& __lhs, _Up&& __rhs",
    ),
    (_CPP_DIRECTORY + "__random/mersenne_twister_engine.h", r"\buint_fast32_t,", "uint64_t,"),
    (
        _CPP_DIRECTORY + "bitset",
        r"(?m)^.* size_t size\(\) const _NOEXCEPT \{ return _Size; \}",
        rf"\g<0>{_BITSET_FIND_METHODS}",
    ),
    # widening.py writes this in place of `size_type`.
    *(
        (_CPP_DIRECTORY + file, _SIZE_TYPE, r"\g<0> using __wide_size_type = unsigned long long;")
        for file in _CONTAINER_HEADERS
    ),
    # glibc's headers declare these too.
    (_C_DIRECTORY + "stdlib.h", r"\Z", "#include <sys/types.h>\n"),
    (_C_DIRECTORY + "math.h", r"\Z", "#ifndef __cplusplus\ndouble gamma(double);\n#endif\n"),
    (_C_DIRECTORY + "__header_time.h", r"\(\(clock_t\)1000000000\)", "((clock_t)1000000)"),
    (_C_DIRECTORY + "stdio.h", r"\Z", "#include <judge/printf.h>\n"),
    (
        _C_DIRECTORY + "sys/resource.h",
        r"#ifdef __wasilibc_unmodified_upstream /\* Use alt.*",
        "#if 1",
    ),
)


def build_headers(stock_files: FileContents, runtime_headers: FileContents) -> FileContents:
    files = {name: content for name, content in stock_files.items() if _is_required_header(name)}
    files |= {f"include/{name}": b"" for name in _STUB_HEADERS} | runtime_headers
    files[_CPP_DIRECTORY + "__assertion_handler"] = files.pop("include/judge/assertions.h")
    for name, pattern, replacement in _PATCHES:
        text, count = re.subn(pattern, replacement, files[name].decode())
        if not count:
            raise ValueError(f"cannot patch header {name!r}: pattern {pattern!r} does not match")
        files[name] = text.encode()
    return files


def _is_required_header(name: str) -> bool:
    is_library = name.startswith((_CPP_DIRECTORY, _C_DIRECTORY)) and not name.startswith(
        f"{_CPP_DIRECTORY}__cxx03"
    )
    return is_library or bool(_CLANG_HEADER.fullmatch(name))
