"""The default values of options."""

import os

DEFAULT_SECONDS = 30
DEFAULT_TIME_LIMIT = 5


def choose_seed(seed: int | None) -> int:
    """Returns `seed`, or a random 32-bit seed if it is None."""
    return int.from_bytes(os.urandom(4)) if seed is None else seed
