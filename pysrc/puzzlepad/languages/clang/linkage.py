"""Declares the AtCoder Library's large functions inline, so that they are compiled only if used.

`<atcoder/all>` defines them as ordinary functions. Each would be optimised for every program,
together with the templates that it calls, which takes several times as long as the program itself.
"""

import re

_LARGE_FUNCTION = re.compile(
    r"(?m)^(?=std::vector<(?:int|long long)> "
    r"(?:convolution_ll|lcp_array|sa_doubling|sa_naive|suffix_array|z_algorithm)\(const std::)"
)


def inline_atcoder_functions(source: str) -> str:
    """`source` is a header of the library, or a program into which it was pasted."""
    if "namespace atcoder" not in source:
        return source
    return _LARGE_FUNCTION.sub("__inline__ ", source)  # Some programs define `inline` as a macro.
