"""A judge's 64-bit lengths, longs and hashes, on the browser's 32-bit Python.

An error that is raised here is one that a judge's Python would raise too.
"""

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

ModuleMembers = dict[str, object]

MAX_INT32 = 2**31 - 1
MAX_INT64 = 2**63 - 1
HASH_MODULUS = 2**61 - 1
# Maps the `array` and `struct` type codes that have 32 bits here to their 64-bit equivalents.
INT64_TYPE_CODES = {"l": "q", "L": "Q", "n": "q", "N": "Q", "P": "Q"}
DECIMAL_MAX = 10**18 - 1

is_exponent_clamped = False  # Whether this run set a `decimal` exponent limit that was clamped.


def get_length(items: Any) -> int:
    try:
        return len(items)
    except OverflowError:
        size: int = items.index(items[-1]) + 1 if type(items) is range else items.__len__()
        if size > MAX_INT64:
            raise
        return size


def compute_hash64(value: object, /) -> int:
    """A 64-bit `hash`. Programs compare substrings by hash, and 32 bits collide within 100,000."""
    if type(value) is int:
        remainder = value % HASH_MODULUS if value >= 0 else -(-value % HASH_MODULUS)
        return -2 if remainder == -1 else remainder
    if isinstance(value, str):
        low_hash = hash(value + "\0")
    elif isinstance(value, bytes):
        low_hash = hash(value + b"\0")
    elif isinstance(value, tuple):
        low_hash = hash((0, *value))
    else:
        return hash(value)
    return hash(value) << 32 | low_hash % 2**32


def create_array_shims(module: ModuleType) -> ModuleMembers:
    class ArrayMeta(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, module.array) if cls is Array else cls in type(value).__mro__

    class Array(module.array, metaclass=ArrayMeta):  # type: ignore[name-defined,misc]
        def __new__(cls, code: str, /, *items: Any) -> Any:
            code = INT64_TYPE_CODES[code] if code in ("l", "L") else code
            # Instantiate the faster built-in type, unless `cls` is the program's own subclass.
            return module.array.__new__(module.array if cls is Array else cls, code, *items)

    return {"array": Array, "ArrayType": Array}


def create_struct_shims(module: ModuleType) -> ModuleMembers:
    table = str.maketrans(INT64_TYPE_CODES)

    def widen_format(struct_format: Any) -> Any:
        text = struct_format.decode() if isinstance(struct_format, bytes) else struct_format
        return struct_format if re.match("[<>=!]", text) else text.translate(table)

    def wrap_function(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda struct_format, /, *args, **kwargs: function(
            widen_format(struct_format), *args, **kwargs
        )

    class Struct(module.Struct):  # type: ignore[name-defined,misc]
        def __init__(self, format: Any) -> None:
            super().__init__(widen_format(format))

    names = ("calcsize", "pack", "pack_into", "unpack", "unpack_from", "iter_unpack")
    return {"Struct": Struct, **{name: wrap_function(getattr(module, name)) for name in names}}


def create_ctypes_shims(module: ModuleType) -> ModuleMembers:
    signed, unsigned = module.c_int64, module.c_uint64
    return {
        "c_long": signed,
        "c_ssize_t": signed,
        "c_ulong": unsigned,
        "c_size_t": unsigned,
        "__getattr__": lambda name: getattr(
            module, name
        ),  # For submodules that are imported later.
    }


def create_itertools_shims(module: ModuleType) -> ModuleMembers:
    def slice_iterable(items: Any, /, *bounds: Any) -> Any:
        try:
            return module.islice(items, *bounds)
        except ValueError:  # No run consumes 2**31 items, so a larger bound can be clamped.
            clamped_bounds = [
                MAX_INT32 if isinstance(n, int) and MAX_INT32 < n <= MAX_INT64 else n
                for n in bounds
            ]
        return module.islice(items, *clamped_bounds)

    return {"islice": slice_iterable}


def create_bisect_shims(module: ModuleType) -> ModuleMembers:
    def wrap_function(native_bisect: Callable[..., int], is_left: bool) -> Callable[..., int]:
        def bisect_int64(
            a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None
        ) -> int:
            if type(a) is list:
                return native_bisect(a, x, lo, hi, key=key)
            hi = get_length(a) if hi is None else hi
            if lo < 0 or max(lo, hi) <= MAX_INT32 or max(lo, hi) > MAX_INT64:
                return native_bisect(a, x, lo, hi, key=key)
            lo, hi = operator.index(lo), operator.index(hi)
            while lo < hi:
                middle = (lo + hi) // 2
                value = a[middle] if key is None else key(a[middle])
                is_before = value < x if is_left else not x < value
                lo, hi = (middle + 1, hi) if is_before else (lo, middle)
            return lo

        return bisect_int64

    left, right = wrap_function(module.bisect_left, True), wrap_function(module.bisect_right, False)
    return {"bisect_left": left, "bisect_right": right, "bisect": right}


def create_decimal_shims(module: ModuleType) -> ModuleMembers:
    """Contexts accept 64-bit limits, and clamp them to this build's 425 million digits."""
    fields = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps")

    def clamp_setting(name: str, value: Any) -> Any:
        global is_exponent_clamped
        is_limit = name in ("prec", "Emin", "Emax") and isinstance(value, int)
        if not (is_limit and module.MAX_PREC < abs(value) <= DECIMAL_MAX):
            return value
        is_exponent_clamped |= name != "prec"
        return module.MAX_PREC if value > 0 else -module.MAX_PREC

    class Context(module.Context):  # type: ignore[name-defined,misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            settings = {name: clamp_setting(name, value) for name, value in kwargs.items()}
            super().__init__(*map(clamp_setting, fields, args), **settings)

        def __setattr__(self, name: str, value: Any) -> None:
            super().__setattr__(name, clamp_setting(name, value))

        def copy(self) -> Any:
            return copy_context(self)

    def copy_context(context: Any) -> Any:
        settings = {name: getattr(context, name) for name in fields}
        for name in ("flags", "traps"):
            settings[name] = [signal for signal, is_on in settings[name].items() if is_on]
        return Context(**settings)

    def get_context() -> Any:
        if type(module.getcontext()) is module.Context:
            module.setcontext(copy_context(module.getcontext()))
        return module.getcontext()

    @contextmanager
    def use_local_context(ctx: Any = None, **settings: Any) -> Iterator[Any]:
        outer = module.getcontext()
        inner = copy_context(ctx or outer)
        for name, value in settings.items():
            setattr(inner, name, value)
        module.setcontext(inner)
        try:
            yield inner
        finally:
            module.setcontext(outer)

    return {
        "Context": Context,
        "getcontext": get_context,
        "localcontext": use_local_context,
        "MAX_PREC": DECIMAL_MAX,
        "MAX_EMAX": DECIMAL_MAX,
        "MIN_EMIN": -DECIMAL_MAX,
    }
