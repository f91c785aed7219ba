"""The header that a debug build includes before the user's source."""

from collections.abc import Mapping

MACRO_FILE = "puzzlepad-macros.h"

# A local build often redirects the standard streams to files on its author's machine. In
# runtime/system.c a null path leaves the stream as it is, so the page's input and output apply.
_PRELUDE = """\
#include <stdio.h>
#undef ONLINE_JUDGE
#define freopen(path, mode, stream) \\
  freopen((stream) == stdin || (stream) == stdout || (stream) == stderr ? 0 : (path), mode, stream)
"""


def format_macro_file(macros: Mapping[str, str]) -> str:
    """`macros` has each value by name. ONLINE_JUDGE is undefined unless it is among them."""
    return _PRELUDE + "".join(
        f"#undef {name}\n#define {name} {value}\n" for name, value in macros.items()
    )
