"""Restores what copying a rendered statement as plain text loses: scripts, and unbroken lines."""

import re

_KATEX_SUBSCRIPT = re.compile(r" \n([^\n]{1,12})\n\u200b\s?\n ")
_KATEX_SUPERSCRIPT = re.compile(r"(?<=\d) \n(\w[-−+\w]{0,4}|−\d{1,2})\n ", re.ASCII)
# MathJax ends the line after each formula. The rest of the sentence starts with one of these.
_FORMULA_BREAK = re.compile(r"(?<=[\w)|])\n(?= [(a-z—–]|[),;]|\.(?: [A-Z]|\n)|-th\b)")
_COMPACT_FORMULA = re.compile(r"[^\s()]{3,200}")
_LOST_POWER = re.compile(
    r"(?<![\w.^])(?:10(?:[3-9]|1[0-8])|2(?:31|63)|2(?:30|32|60|62|64)(?= ?- ?1\b))(?![\d^]|\.\d)",
    re.ASCII,
)
_BOUND_BEFORE = re.compile(
    r"(?:[<=*]|exceed(?:s|ing)?|most|than|(?:up|from \S+) to|between \S+ and|modulo|최대) ?-?$",
    re.IGNORECASE,
)
_BOUND_AFTER = re.compile(r" ?(?:<|이하|미만|보다|[을를] 넘|- ?1\b|\+ ?7\b)")
_ELEMENT_LIST = re.compile(
    r"\b([A-Za-z])[01],? ?(?:\1[123],? ?){0,3}\.\.\.,? ?\1[A-Za-z]\b", re.ASCII
)
_BOUNDED_ELEMENT = re.compile(
    r"(?:<=?|!=) \|?([A-Za-z])[ij]\b|\b([A-Za-z])[ij]\|?(?=(?:, \|?[A-Za-z][ij]\|?){0,5} (?:<|!=))",
    re.ASCII,
)


def join_formula_lines(text: str) -> str:
    """Removes the line breaks and the repetitions that KaTeX and MathJax leave in a copy."""
    text = _KATEX_SUBSCRIPT.sub(r"_{\1}", text)
    if "≤" not in text:
        return text
    text = _KATEX_SUPERSCRIPT.sub(r"^{\1}", text)
    return _COMPACT_FORMULA.sub(_remove_repetition, _FORMULA_BREAK.sub("", text))


def restore_powers(text: str) -> tuple[str, tuple[str, ...]]:
    """Rewrites a bound such as 105 as 10^5. Also returns the powers that are only likely.

    After a factor, as in 2*105, the power is certain.
    """
    guesses = []

    def restore_power(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - 30) : match.start()]
        if not (_BOUND_BEFORE.search(before) or _BOUND_AFTER.match(text, match.end())):
            return match[0]
        base = "10" if match[0].startswith("10") else "2"
        power = f"{base}^{match[0].removeprefix(base)}"
        if not before.endswith("*"):
            guesses.append(power)
        return power

    return _LOST_POWER.sub(restore_power, text), tuple(guesses)


def find_flattened_arrays(text: str) -> set[str]:
    """Returns the letters that `text` uses as arrays without subscript marks: a1, ..., an; ai."""
    letters = set(_ELEMENT_LIST.findall(text))
    letters |= {first or second for first, second in _BOUNDED_ELEMENT.findall(text)}
    return letters | set(re.findall(r", ([A-Za-z])[ij]\|? <", text))


def restore_subscripts(text: str, letters: set[str]) -> str:
    """Rewrites the elements of the arrays `letters`. "an" is one only after an ellipsis."""
    if not letters:
        return text
    array = f"([{''.join(sorted(letters))}])"
    text = re.sub(
        rf"(?<=\.\.\.)((?:,| <=?)? ?){array}([A-Za-z])\b", r"\1\2_\3", text, flags=re.ASCII
    )
    return re.sub(rf"\b{array}([ij]|\d)\b", r"\1_\2", text, flags=re.ASCII)


def _remove_repetition(match: re.Match[str]) -> str:
    half = match[0][: len(match[0]) // 2]
    return half if "≤" in half and match[0] == half * 2 else match[0]
