"""Reads lists of characters and choices, such as "알파벳 소문자와 '.'로만 이루어져"."""

import re
import string

from puzzlepad.spec.patterns import format_alphabet

_CLASSES = {
    r"대[ ,/·]*소문자": string.ascii_letters,
    "소문자": string.ascii_lowercase,
    "대문자": string.ascii_uppercase,
    "알파벳|영문자|영어|영문": string.ascii_letters,
    "숫자": string.digits,
    "공백|띄어쓰기|빈 칸|스페이스": " ",
    "마침표|온점": ".",
    "쉼표|콤마": ",",
    "하이픈": "-",
    "밑줄": "_",
    "소?괄호": "()",
    "대괄호": "[]",
}
_LANGUAGE = r"(?:(?:알파벳|영어|영문자?|로마자) ?)"
_QUOTED = r"""'[^']{1,20}+'|"[^"]{1,20}+\""""
_RANGE = r"""['"]?[A-Za-z0-9]['"]? ?(?:부터|에서|[-~]) ?['"]?[A-Za-z0-9](?![A-Za-z0-9])['"]?"""
_ITEM = (
    rf"(?>{_RANGE}(?:까지| ?사이)?의?(?: (?:숫자|{_LANGUAGE}*+(?:[대소]?문자)?))?|{_QUOTED}"
    rf"|{_LANGUAGE}*(?:{'|'.join(_CLASSES)})(?: ?문자| {_LANGUAGE}(?<! )|들)?"
    r"|-?[A-Za-z0-9]++(?:\.[0-9]++)?|[!-/:-@\[-`{-~])"
)
_SEPARATOR = r"(?>(?:[와과,]|이?나)? ?(?:그리고|또는|혹은|및) |[와과,] ?|이?나 )"
CHARACTER_LIST = rf"\{{?+{_ITEM}(?:{_SEPARATOR}{_ITEM}){{0,30}}+\}}?"
_NEXT_ITEM = re.compile(rf"({_ITEM}){_SEPARATOR}?")


def split_items(text: str) -> list[str]:
    """Returns the items of `text`, which matches CHARACTER_LIST."""
    return _NEXT_ITEM.findall(text[1:-1] if text[0] + text[-1] == "{}" else text)


def unquote_item(item: str) -> str:
    return item[1:-1] if re.fullmatch(_QUOTED, item) else item


def format_characters(items: list[str]) -> str | None:
    """Returns the attribute for a string of `items`, or None if one of them is a longer word."""
    classes = [_list_characters(item) for item in items]
    if not all(classes) or not "".join(classes).strip():
        return None
    return f"@: {format_alphabet(''.join(classes))}"


def format_choice(items: list[str]) -> str | None:
    """Returns the constraint for a value that is one of `items`."""
    words = [unquote_item(item) for item in items]
    if all(re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", word) for word in words):
        return f"@ in {{{', '.join(words)}}}"
    if attribute := format_characters(items):
        return attribute
    if all(word.isascii() and not set(word) & set('"\\') for word in words):
        return f"""@ in {{"{'", "'.join(words)}"}}"""
    return None


def _list_characters(item: str) -> str:
    if len(character := unquote_item(item)) == 1:
        return character if character.isascii() else ""
    if match := re.match(_RANGE, item):
        first, last = (ord(each) for each in match[0] if each.isascii() and each.isalnum())
        return "".join(map(chr, range(first, last + 1)))
    return next((value for name, value in _CLASSES.items() if re.search(name, item)), "")
