"""Detects whether a program's behaviour may depend on the string hash seed."""

from opcode import opmap
from types import CodeType

# `keys` is included because `&`, `|` and `-` turn a dict's keys into a set.
_SEED_DEPENDENT_NAMES = {"set", "frozenset", "keys", "hash", "<hash>", "__hash__", "eval", "exec"}


def may_depend_on_hash_seed(code: CodeType) -> bool:
    """A false negative causes no wrong verdict: the stress test only tries fewer seeds."""
    if opmap["BUILD_SET"] in code.co_code[::2] or not _SEED_DEPENDENT_NAMES.isdisjoint(
        code.co_names
    ):
        return True
    return any(
        may_depend_on_hash_seed(constant)
        if isinstance(constant, CodeType)
        else isinstance(constant, frozenset)
        for constant in code.co_consts
    )
