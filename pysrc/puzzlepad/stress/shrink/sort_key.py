"""The total order on inputs that every shrink pass follows."""

import re
from functools import lru_cache

SortKey = tuple[int, int, list[int], str]

# A real that is printed in full has about 17 digits, whatever its magnitude.
_EXCESS_DECIMALS = re.compile(r"(\.\d{6})\d+", re.ASCII)


@lru_cache(maxsize=4)  # Each progress report counts the same inputs, which may be huge.
def count_tokens(text: str) -> int:
    return len(text.split())


def get_sort_key(text: str) -> SortKey:
    """Orders by token count, then character count, then token lengths, then `text` itself.

    The lengths count at most six decimals of a real.
    """
    clipped = _EXCESS_DECIMALS.sub(r"\1", text) if "." in text else text
    lengths = list(map(len, clipped.split()))
    return len(lengths), sum(lengths), lengths, text


def list_smaller_values(value: int) -> list[int]:
    """Returns replacements for the non-negative `value`, the most aggressive first."""
    # Decrementing is worth a run only for a small `value`.
    predecessor = value - 1 if value <= 10 else 0
    # A generator may use a huge choice modulo a bound, which division need not lower, so try 10.
    candidates = (
        0,
        1,
        2,
        10 if value > 10**5 else 0,
        value // 1000,
        value // 10,
        value // 2,
        predecessor,
    )
    return [each for each in dict.fromkeys(candidates) if 0 <= each < value]
