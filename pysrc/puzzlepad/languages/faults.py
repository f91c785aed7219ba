"""Converts a report of undefined behaviour into a message for the user.

The reports come from the sanitizers of GCC and Clang, from the assertions of libstdc++ and libc++,
and from the page's runtime, which uses the same formats.
"""

import re
from collections.abc import Callable

from puzzlepad.core.messages import Message

_TYPE = r"'(?:[^']*' \(aka ')?(?P<type>[^']*)'"  # Prefers a typedef's underlying type.
_CONTAINERS = "vector|deque|string|array|bitset"


def describe_sanitizer_report(report: str) -> Message | None:
    """Returns None if `report` matches no known pattern."""
    for pattern, key_or_formatter in _REPORT_PATTERNS:
        if match := re.search(pattern, report):
            if isinstance(key_or_formatter, str):
                return Message(f"faults.{key_or_formatter}", **match.groupdict())
            return key_or_formatter(match)
    return None


def _describe_index(match: re.Match[str]) -> Message:
    groups = match.groupdict()
    index = int(groups["index"])
    # A huge index is usually a negative one that was converted to an unsigned type.
    index -= next((2**bits for bits in (64, 32) if 0 < 2**bits - index <= 2**30), 0)
    size = groups.get("size") or next(
        iter(re.findall(r"\[(\d+)\]", groups.get("type") or "")), None
    )
    container = Message(f"faults.container.{groups.get('container') or 'array'}")
    if index < 0:
        return Message("faults.before_start", index=index, container=container)
    if size is None:
        return Message("faults.past_end_unknown_size", index=index, container=container)
    return Message("faults.past_end", index=index, container=container, size=size)


def _describe_unknown_index(match: re.Match[str]) -> Message:
    return Message(
        "faults.unknown_index", container=Message(f"faults.container.{match['container']}")
    )


def _describe_overflow(match: re.Match[str]) -> Message:
    left, operator, right = int(match["left"]), match["operator"], int(match["right"])
    result = {"+": left + right, "-": left - right, "*": left * right}[operator]
    expression = f"{left} {operator} {right if right >= 0 else f'({right})'}"
    return Message("faults.overflow", expression=expression, result=result, type=match["type"])


_REPORT_PATTERNS: tuple[tuple[str, str | Callable[[re.Match[str]], Message]], ...] = (
    (rf"index (?P<index>-?\d+) out of bounds for type {_TYPE}", _describe_index),
    (
        rf"index (?P<index>-?\d+) out of bounds for (?P<container>{_CONTAINERS}) "
        r"of size (?P<size>\d+)",
        _describe_index,
    ),
    (
        r"out-of-bounds index (?P<index>-?\d+), but container only holds (?P<size>\d+) elements"
        rf"(?:\. \((?P<container>{_CONTAINERS})\))?",
        _describe_index,
    ),
    (r"Assertion '!(?:this->)?empty\(\)' failed|in an empty container", "empty"),
    (
        rf"std::(?:__\w+::)?(?:basic_)?(?P<container>{_CONTAINERS})(?:_view)?<"
        r".*::operator\[\].*Assertion",
        _describe_unknown_index,
    ),
    (r"dereference a past-the-end iterator", "end_dereference"),
    (r"dereference of a past-the-end pointer", "past_end_pointer"),
    (r"singular iterator", "invalidated_iterator"),
    (
        r"attempt to (?:increment|decrement|advance|retreat|subscript) .*iterator",
        "iterator_out_of_range",
    ),
    (r"erase from container with a", "invalid_iterator"),
    (r"irreflexive", "comparator"),
    (r"valid iterator range|iterators from different sequences", "invalid_range"),
    (
        r"signed integer overflow: (?P<left>-?\d+) (?P<operator>[-+*]) (?P<right>-?\d+) "
        rf"cannot be represented in type {_TYPE}",
        _describe_overflow,
    ),
    (rf"negation of (?P<value>-?\d+) cannot be represented in type {_TYPE}", "negation"),
    (rf"division of (?P<value>-?\d+) by -1 cannot be represented in type {_TYPE}", "negation"),
    (r"division by zero", "division_by_zero"),
    (r"shift exponent (?P<shift_count>-\d+) is negative", "negative_shift"),
    (
        rf"shift exponent (?P<shift_count>\d+) is too large for (?P<bits>\d+)-bit type {_TYPE}",
        "oversized_shift",
    ),
    (r"left shift of negative value (?P<value>-\d+)", "shift_of_negative"),
    (
        rf"left shift of (?P<value>\d+) by (?P<shift_count>\d+) places .* type {_TYPE}",
        "shift_overflow",
    ),
    (rf"(?P<value>\S+) is outside the range of representable values of type {_TYPE}", "cast"),
    (
        r"variable length array bound evaluates to non-positive value (?P<value>-?\d+)",
        "array_length",
    ),
    (r"passing zero to", "zero_bit_scan"),
    (r"reached the end of a value-returning function", "missing_return"),
    (r"null pointer|SEGV on unknown address 0x0+[0-9a-f]{3} ", "null"),
    (r"SEGV on unknown address", "invalid_address"),
    (r"stack-use-after-(?:scope|return)", "use_after_scope"),
    (r"param-overlap", "overlap"),
    (r"heap-use-after-free", "use_after_free"),
    (r"double-free", "double_free"),
    (r"bad-free|attempting free on address", "invalid_free"),
    (r"heap-buffer-overflow", "heap_buffer_overflow"),
    (r"global-buffer-overflow", "global_buffer_overflow"),
    (r"stack-buffer-(?:over|under)flow", "stack_buffer_overflow"),
    (r"container-overflow", "container_overflow"),
    (r"strict.weak.ordering|[Cc]omparator", "comparator"),
    (r"empty", "empty"),
    (r"non-dereferenceable iterator", "invalid_iterator"),
)
