"""Rewrites the informal notations of labelled constraints as comparison chains."""

import re

LENGTH = "stringlength"  # The length of a label's only string, whose terminal has no name.
STRING = "stringvalue"

_NUMBER = r"([\d^*]+)"
_REWRITES = (
    (r"^(\w+) is even$", r"\1%2=0"),
    (r"^(\w+) is odd$", r"\1%2=1"),
    (rf"^sum of (\w+) over all test cases does not exceed {_NUMBER}$", r"sum(\1)<=\2"),
    (r" ", ""),
    (r"([A-Za-z])_?1\+\1_?2\+(?:\.\.\.|…)\+\1_?\w", r"sum(\1_i)"),
    (r"\[(\w+)\]", r"\1"),
)
_STRING_REWRITES = (
    (
        rf"^The(?:lengthofthestring|string'slengthisapositiveintegerthat)"
        rf"does(?:not|n't)exceed{_NUMBER}\.?$",
        rf"{LENGTH}<=\1",
    ),
    (r"\|[sS]\||length\(s\)|s\.length\(\)", LENGTH),
)


def normalize_constraint(text: str, variables: list[str]) -> list[str]:
    """Returns the chains of `text`, without spaces. `variables` are the label's names."""
    rewrites = [*_REWRITES, *(_STRING_REWRITES if LENGTH in variables else ())]
    if STRING in variables and {"s", "S"}.isdisjoint(variables):
        rewrites.append((r"^[sS]_i!=[sS]_j$", f"{STRING}_i!={STRING}_j"))
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    if text == "i!=j" and "i" not in variables:
        return []  # The condition of another constraint, such as `a_i!=a_j`.
    # A comma after a chain of three operands starts a new chain if an expression follows it.
    match = re.fullmatch(r"(.+<.+<[^,]+),(\w+[-+][^,]+<[^,]+)", text)
    return list(match.groups()) if match else [text]


def split_arguments(text: str) -> list[str]:
    """Splits `text` at the commas outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts
