"""Generalizes a column of strings to an alphabet or a regular expression."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from puzzlepad.spec.patterns import format_alphabet

MAX_RUN_COUNT = 9
MAX_WORD_LENGTH = 60
MAX_SIGNATURE_COUNT = 2
MAX_SYMBOL_CHOICES = 6
MAX_DIGIT_COUNT = 60

_CHARACTER_CLASSES = (ascii_lowercase, ascii_uppercase, digits)


def classify_character(character: str) -> str:
    """Returns the members of the class of `character`, or "" for a symbol."""
    return next((members for members in _CHARACTER_CLASSES if character in members), "")


def complete_alphabet(text: str) -> str:
    """Adds the rest of each class, such as the lower-case letters, of which `text` has many.

    A digit that is absent from many digits is not added.
    """
    characters = set(text)
    for members in _CHARACTER_CLASSES:
        is_exhausted = members == digits and sum(map(text.count, digits)) > MAX_DIGIT_COUNT
        if len(characters.intersection(members)) > min(9, len(members) * 0.7) and not is_exhausted:
            characters.update(members)
    return "".join(characters)


def find_pattern(words: Sequence[str]) -> str | None:
    """Returns a pattern if `words` have few signatures: sequences of the classes of their runs."""
    if max(map(len, words)) > MAX_WORD_LENGTH:
        return None
    groups: dict[tuple[str, ...], list[list[str]]] = {}
    for word in words:
        runs = ["".join(run) for _, run in groupby(word, classify_character)]
        groups.setdefault(tuple(classify_character(run[0]) for run in runs), []).append(runs)
    are_compound = all(1 < len(each) <= MAX_RUN_COUNT for each in groups)
    have_symbols = len(groups) <= MAX_SIGNATURE_COUNT < len(words) and all("" in x for x in groups)
    if are_compound and (len(groups) == 1 or have_symbols):
        patterns = ["".join(map(_format_run, zip(*x, strict=True))) for x in groups.values()]
        return patterns[0] if len(patterns) == 1 else f"({'|'.join(patterns)})"
    if set(map(len, words)) == {2} and len(words) > 2:  # Such as a card, or a padded number.
        firsts, seconds = ("".join(column) for column in zip(*words, strict=True))
        if groups.keys() == {(digits,)}:
            return _format_run(words)
        if set(firsts).isdisjoint(seconds):
            return _format_class(firsts) + _format_class(seconds)
    return None


def _format_run(texts: Sequence[str]) -> str:
    """Returns a pattern for `texts`. That of numbers allows no other leading digit."""
    min_length, max_length = min(map(len, texts)), max(map(len, texts))
    characters, choices = _format_class("".join(texts)), sorted(set(texts))
    if max_length == 1:
        return characters
    is_operator = not classify_character(texts[0][0]) and len(choices) <= MAX_SYMBOL_CHOICES
    is_keyword = len(choices) == 1 and texts[0].isupper()
    if is_operator or is_keyword:
        return f"({'|'.join(''.join(map(_format_class, text)) for text in choices)})"
    if classify_character(texts[0][0]) != digits:
        return f"{characters}{{{min_length},{max_length}}}"
    if max_length == 2:
        return _format_number_range(min(map(int, texts)), max(map(int, texts)), min_length)
    if min_length == max_length:
        return "".join(_format_class("".join(column)) for column in zip(*texts, strict=True))
    first_digits = _format_class("".join(text[0] for text in texts if len(text) > 1))
    single_digits = _format_class("".join(text[0] for text in texts))
    return f"({single_digits}|{first_digits}{characters}{{1,{max_length - 1}}})"


def _format_number_range(low: int, high: int, width: int) -> str:
    """Returns a pattern for `low` to `high`, such as hours, padded with zeros to `width` digits."""
    numbers = (f"{number:0{width}}" for number in range(low, high + 1))
    choices = (
        prefix + _format_exact_class("".join(text[-1] for text in texts))
        for prefix, texts in groupby(numbers, lambda text: text[:-1])
    )
    return f"({'|'.join(choices)})"


def _format_class(text: str) -> str:
    return _format_exact_class(complete_alphabet(text))


def _format_exact_class(text: str) -> str:
    return format_alphabet(text).replace("/", r"\/")
