"""A message is a key with arguments. It is rendered only once the language is known.

The key `namespace.name` is the entry `name` of `locales/<lang>/<namespace>.json` or, for a puzzle's
namespace, of `puzzles/<package>/locales/<lang>.json`. Templates have these placeholders:

    {n}               the argument; a Message is rendered, and a list is joined ("1, 2 and 3")
    {n:,}             a number with thousands separators
    {n:round|rounds}  the word alone, by whether the number (or the list's length) is one
    {n:이/가}          the Korean particle alone, by the sound that the argument ends in
"""

from functools import cache

LANGUAGES = ("en", "ko")

# Digits and Latin letters whose Korean reading ends in a consonant, and those ending in ㄹ.
_CONSONANT_ENDINGS = "013678LMNR"
_RIEUL_ENDINGS = "178LR"


class Message:
    __slots__ = ("args", "key")

    def __init__(self, key: str, /, **args: object) -> None:
        self.key = key
        self.args = args

    def render(self, lang: str = "en") -> str:
        namespace, _, name = self.key.partition(".")
        placeholders = {
            placeholder: _Argument(value, lang) for placeholder, value in self.args.items()
        }
        return load_templates(namespace, lang)[name].format_map(placeholders)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.args!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.args) == (other.key, other.args)

    def __hash__(self) -> int:
        return hash(self.key)


@cache
def load_templates(namespace: str, lang: str) -> dict[str, str]:
    import json  # Imported late: `puzzlepad solve` usually renders no message.

    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    try:
        text = read_package_text(f"locales/{lang}/{namespace}.json")
    except OSError:
        text = read_package_text(f"puzzles/{namespace.replace('-', '_')}/locales/{lang}.json")
    entries: dict[str, str] = json.loads(text)
    return entries


def read_package_text(path: str) -> str:
    """Reads the data file at `path` within this package, which may be a directory or a zip."""
    import pkgutil

    return (pkgutil.get_data("puzzlepad", path) or b"").decode()


class _Argument:
    __slots__ = ("lang", "value")

    def __init__(self, value: object, lang: str) -> None:
        self.value = value
        self.lang = lang

    def __format__(self, spec: str) -> str:
        if "|" in spec:
            singular, plural = spec.split("|")
            count = len(self.value) if isinstance(self.value, list | tuple) else self.value
            return singular if count == 1 else plural
        if "/" in spec:
            return _select_particle(_format_value(self.value, self.lang), *spec.split("/"))
        return format(self.value, spec) if spec else _format_value(self.value, self.lang)


def _format_value(value: object, lang: str) -> str:
    if isinstance(value, Message):
        return value.render(lang)
    if isinstance(value, list | tuple):
        items = [_format_value(item, lang) for item in value]
        if len(items) < 2:
            return "".join(items)
        return Message("common.list", rest=", ".join(items[:-1]), last=items[-1]).render(lang)
    return str(value)


def _select_particle(word: str, after_consonant: str, after_vowel: str) -> str:
    last = next((letter for letter in reversed(word) if letter.isalnum()), " ").upper()[-1]
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        ends_in_consonant, ends_in_rieul = final != 0, final == 8
    else:
        ends_in_consonant, ends_in_rieul = last in _CONSONANT_ENDINGS, last in _RIEUL_ENDINGS
    if ends_in_rieul and after_consonant.startswith("으"):
        return after_vowel
    return after_consonant if ends_in_consonant else after_vowel
