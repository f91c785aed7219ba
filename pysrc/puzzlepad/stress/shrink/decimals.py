"""Number tokens as fixed-point integers, so that integers and reals share exact arithmetic."""

import re

MAX_DECIMALS = 18
ONE: int = 10**MAX_DECIMALS  # The fixed-point value of the token "1".

_NUMBER = re.compile(r"(-?\d{1,40})(?:\.(\d{1,40}))?(?:[eE]([-+]?\d{1,2}))?", re.ASCII)


def parse_number(token: str) -> int | None:
    """Returns the fixed-point value of `token`, or None if it is not a number."""
    if not (match := _NUMBER.fullmatch(token)):
        return None
    whole, fraction, exponent = match.groups("")
    shift = MAX_DECIMALS - len(fraction) + int(exponent or 0)
    return int(whole + fraction) * int(10 ** max(0, shift)) // int(10 ** max(0, -shift))


def count_decimals(token: str) -> int:
    """Returns the precision of the number `token`. It is MAX_DECIMALS if there is an exponent."""
    if "e" in token.lower():
        return MAX_DECIMALS
    return min(len(token.partition(".")[2]), MAX_DECIMALS)


def get_unit(decimal_count: int) -> int:
    """Returns the fixed-point value of 1 in the last of `decimal_count` decimals."""
    return int(10 ** (MAX_DECIMALS - decimal_count))


def format_number(value: int, decimal_count: int) -> str:
    """Formats the fixed-point `value`, truncated toward zero to `decimal_count` decimals."""
    unit_count = abs(value) // get_unit(decimal_count)
    digits = str(unit_count).zfill(decimal_count + 1)
    if decimal_count:
        digits = f"{digits[:-decimal_count]}.{digits[-decimal_count:]}"
    return f"-{digits}" if value < 0 and unit_count else digits
