"""Reads a description of characters, such as "lowercase Latin letters, digits and '_'"."""

import string

from puzzlepad.spec.inference.english.tokens import compile_phrase, list_literals, search_phrase
from puzzlepad.spec.inference.english.vocabulary import CHARACTER_NOUN

_LOWERCASE = r"(?:lowercase|small(?= (?:and|or|latin|english|letter)))"
_UPPERCASE = r"(?:uppercase|(?:capital|big|large)(?= (?:and|or|latin|english|letter)))"
_NAMED_SETS = {
    r"digits?|decimal digits?|numeric": string.digits,
    r"alphanumeric": string.ascii_letters + string.digits,
    r"binary(?! (?:tree|search|heap))|(?:zeroe?s|#0 s|#0s) (?:and|or) (?:ones|#1 s|#1s)": "01",
    r"ones (?:and|or) zeroe?s": "01",
    r"(?<=[,dr] )spaces|space(?= character)": " ",
    r"printable(?: ascii)?": "".join(map(chr, range(33, 127))),
    r"underscores?": "_",
    r"question marks?": "?",
    r"(?:dots?|periods?)(?= \(|,)": ".",
    r"(?:round |opening and closing )?(?:parentheses|brackets)": "()",
}
_CHARACTER = r'"[^ ]"'
_THROUGH = r"(?:to|through|-|—|(?:, )?\.\.\.?(?: ,)?)"
_RANGE = (
    rf"(?:from |between )?({_CHARACTER}|[#$]\w) {_THROUGH} ({_CHARACTER}|[#$]\w) "
    r"|\$([aA])-([b-zB-Z]) |#([01])-([1-9]) "
)
_ITEM = (
    rf"(?:{_LOWERCASE}|{_UPPERCASE}|letters?|alphabets?|alphabetic|{'|'.join(_NAMED_SETS)}"
    rf"|{_CHARACTER}) "
)
_FILLER = rf"(?:english|latin|roman|{CHARACTER_NOUN}|signs?|only|the|of|and|or|either|in|[,():]) "
_BARE_CHARACTER = r"(?:[#$]\w|[-+*?<>]) "
_BARE_CHARACTERS = rf"(?:{_BARE_CHARACTER}(?:, and |, or |, |and |or ))+{_BARE_CHARACTER}"
_AFTER_NOUN = "(?:(?<=ters )|(?<=bols )|(?<=gits ))"
ALPHABET = (
    rf"(?:(?:english|latin|roman|either|{CHARACTER_NOUN}(?= (?:from )?[-+\"#$]))"
    rf" )*(?:{_ITEM}|from {_CHARACTER} |{_AFTER_NOUN}{_BARE_CHARACTERS}"
    rf"|from the set \{{ (?:{_BARE_CHARACTER}(?:, )?)++\}} )"
    rf"(?:(?:{_FILLER}){{0,4}}(?:{_ITEM}|{_RANGE}|{_AFTER_NOUN}{_BARE_CHARACTERS})"
    rf"|{_THROUGH} {_CHARACTER} |(?:english|latin|only) |{CHARACTER_NOUN} )*+"
)
_ALPHABET_PREFIX = (
    r"(?:the )?(?:first (NUM)|(NAME) first) (?=(?:WORD ){0,3}letters )"
    r'|from "[aA]" to the [in]th letter (?:of (?:the )?(?:WORD )?alphabet )?'
)


def extract_alphabet_size(text: str) -> tuple[str | None, str]:
    """Returns the `k` of "the first k letters", and the tokens `text` without that limit.

    The size is "?" if the tokens do not have it.
    """
    match = search_phrase(_ALPHABET_PREFIX, text)
    is_position = match and (match[1] or "").startswith("#") and "alphabet" not in text
    if not match or is_position:
        return None, text
    return (match[1] or match[2] or "$?")[1:], text[: match.start()] + text[match.end() :]


def parse_characters(text: str) -> str:
    """Returns the characters that the tokens `text`, which match ALPHABET, allow."""
    listed = set()
    for match in compile_phrase(_RANGE).finditer(text):
        first, last = (ord(each[min(1, len(each) - 1)]) for each in filter(None, match.groups()))
        listed |= set(map(chr, range(first, min(last, first + 127) + 1)))
    listed |= set(list_literals(text))
    listed |= {token[-1] for token in compile_phrase(r"[#$]\w(?= )|[+*?<>](?= )").findall(text)}
    listed |= set("-" if search_phrase(r"(?:and|or|,) - |- (?:and|or|,) ", text) else "")
    classes = [
        members for name, members in _NAMED_SETS.items() if search_phrase(f"(?:{name}) ", text)
    ]
    if search_phrase(f"{_LOWERCASE} ", text):
        classes.append(string.ascii_lowercase)
    if search_phrase(f"{_UPPERCASE} ", text):
        classes.append(string.ascii_uppercase)
    has_case = any(members.isalpha() for members in classes)
    if not has_case and search_phrase("(?:letters?|alphabets?|alphabetic) ", text):
        classes.append(string.ascii_letters)
    if "01" in classes:
        classes = [members for members in classes if members != string.digits]
    # In "letters 'a' and 'b'", the list replaces the class.
    unlisted = (members for members in classes if listed.isdisjoint(members))
    return "".join(sorted(listed.union(*unlisted)))
