"""Reads the noun phrases that introduce a line's values, such as "two integers n and m"."""

import re
from collections.abc import Collection, Sequence

from puzzlepad.spec.inference.english.tokens import compile_phrase, remove_phrase, search_phrase
from puzzlepad.spec.inference.english.vocabulary import BEFORE_CHARACTERS, list_nouns, stem_noun
from puzzlepad.spec.inference.formulas import strip_indices
from puzzlepad.spec.inference.readings import ValueMention
from puzzlepad.spec.model import Kind

_ADJECTIVE = (
    r"(?:positive|nonnegative|negative|nonzero|natural|distinct|different|unique|pairwise|nonempty"
    r"|odd"
    r"|even|prime|real|decimal|floating point|binary|sorted|whole|single|only|more|additional|other"
    r"|integer(?= (?:number|value|coordinate))|lowercase|uppercase|,(?= WORD (?:integer|number))) "
)
_TYPE = (
    r"(?:integers?|numbers?|values?|strings?|words?|reals?|floats?|elements?|coordinates?"
    r"|digits(?= &))"
)
_ITEM = r"(?:NAME|&[^ ]+) "
_NAMES = (
    rf"{_ITEM}(?:(?:, and |, |and )?{_ITEM}(?!(?:(?:is|are)(?! given| written)|denotes|represents"
    r"|indicates|equals"
    rf"|{_ADJECTIVE}|WORD (?<=s )&|integers|numbers|lines) ))*+"
)
VALUE_PHRASE = (
    r"(?:the )?(?:number|amount|count) (?:(?P<counter>NAME) )?of "
    r"(?P<counted>(?:(?!and |in |is )WORD ){1,3}+)(?:(?:[,(] )?(?P<counter_after>NAME) )?"
    r"|(?:(?:a|an|the) )?(?P<container>(?:sequence|array|list|permutation|set) (?:NAME )?(?:of "
    r"|consisting of |containing ))?"
    r"(?:exactly )?(?:(?P<count>NUM|pair of|several) )?(?:pairs of )?"
    rf"(?P<adjectives>(?:{_ADJECTIVE})*)(?P<type>{_TYPE}) (?!of (?!length|size|the array|array|NUM"
    rf"|lowercase|uppercase|\"))(?:each )?(?:[,:—] (?={_ITEM}(?!is |are )))?"
    rf"(?P<names>{_NAMES})?"
    rf"|(?P<list_count>NUM) (?P<list_adjectives>(?:{_ADJECTIVE})*)(?!{BEFORE_CHARACTERS}"
    r"|(?:is|has|was|as|contains|consists|denotes|represents|equals) )"
    r"(?:WORD (?=(?:title|name)s ))?(?P<noun>[a-z]+s) "
    rf"(?P<list_names>{_NAMES})?"
    rf"|(?P<bare_names>{_NAMES})(?!{BEFORE_CHARACTERS})"
)
_COUNTED = r"(?:number|amount|count|quantity|how many|numbers) (?:of )?((?:(?!and |in )WORD ){1,3})"
_ELLIPTIC_COUNT = r"^(?:of )?[a-z]+s (?=in |respectively |correspondingly |\. |$)"


def parse_values(match: re.Match[str], array_names: Collection[str]) -> list[ValueMention]:
    """Returns the values of a match of VALUE_PHRASE."""
    if match["counted"]:
        name = match["counter"] or match["counter_after"]
        counted = _list_counted_nouns(match["counted"])
        return [ValueMention(name and strip_indices(name), (), "integer", None, counted)]
    noun = stem_noun(match["type"] or match["noun"] or "")
    kind = _get_kind(noun, match["adjectives"] or "")
    count = (match["count"] or match["list_count"] or "").replace("pair of", "#2")[1:]
    is_plural = (match["type"] or match["noun"] or "").endswith("s")
    names = match["names"] or match["list_names"] or match["bare_names"] or ""
    values = [_parse_name(token, kind) for token in names.split() if token[0] in "$&"]
    nouns: tuple[str, ...] = (noun,) if noun else ()
    if match["count"] == "several" or (is_plural and not count and not values):
        count = "?"
    if not values:
        container_name = search_phrase("NAME", match["container"] or "")
        if container_name:
            return [ValueMention(strip_indices(container_name[0]), (), kind, count)]
        nouns += ("string",) * (kind == "string" and noun != "string")
        return [ValueMention(None, nouns, kind, count if count not in ("", "1") else None)]
    base = (values[0].name or "").partition("_")[0]
    is_numbered = all(x.name == f"{base}_{number}" for number, x in enumerate(values, 1))
    if len(values) > 1 and is_numbered and (base in array_names or (not count.isdigit() and count)):
        return [ValueMention(base, (), kind, count or str(len(values)))]
    if count in ("", "1", str(len(values))) or any(value.count for value in values):
        return values
    if len(values) == 1:
        return [value._replace(count=count) for value in values]
    return values


def get_adjectives(match: re.Match[str]) -> str:
    container = "permutation " if "permutation" in (match["container"] or "") else ""
    adjectives = match["adjectives"] or match["list_adjectives"] or ""
    return container + remove_phrase("(?:only|real|decimal|,) ", adjectives)


def assign_names(values: list[ValueMention], names: Sequence[str]) -> list[ValueMention]:
    """Names the only unnamed value from `names`, which the sentence uses but does not introduce."""
    first = values[0]
    others = [name for name in names if name != first.name]
    if len(values) == 1 and first.name and first.count == str(len(others) + 1):
        return [first._replace(name=name, count=None) for name in (first.name, *others)]
    unnamed = [index for index, value in enumerate(values) if not value.name]
    if len(unnamed) != 1 or not names:
        return values
    [index] = unnamed
    value = values[index]
    if value.count == str(len(names)):
        named = [value._replace(name=name, count=None) for name in names]
    elif len(names) == 1:
        named = [value._replace(name=names[0])]
    else:
        return values
    return [*values[:index], *named, *values[index + 1 :]]


def describe_values(values: list[ValueMention], explanation: str) -> list[ValueMention]:
    """Adds the nouns of `explanation`: each of its parts describes the value that it names, or
    else the next value."""
    parts = [x for x in compile_phrase("(?:, and|,|and|;) ").split(explanation) if list_nouns(x)]
    described: list[ValueMention] = []
    for index, value in enumerate(values):
        named = [
            part
            for part in parts
            if value.name in [strip_indices(x) for x in re.findall(r"\$(\w\S*)", part)[:1]]
        ]
        part = (
            named[0]
            if named
            else parts[index]
            if len(parts) >= len(values) > 1
            else " ".join(parts)
        )
        if described and described[-1].counted_nouns and search_phrase(_ELLIPTIC_COUNT, part):
            part = f"number of {part}"  # As in "the number of vertices and edges".
        counted = search_phrase(_COUNTED, part) if not value.count else None
        if counted:
            value = value._replace(counted_nouns=_list_counted_nouns(counted[1]))
        else:
            value = value._replace(
                nouns=tuple(dict.fromkeys((*value.nouns, *list_nouns(part)[:6])))
            )
        described.append(value)
    return described


def _list_counted_nouns(text: str) -> tuple[str, ...]:
    if search_phrase("(?:tests?|testcases|cases|data ?sets|scenarios) ", text):
        return ("test", "case")
    return list_nouns(text) or tuple(map(stem_noun, text.split()[:1]))


def _get_kind(noun: str, adjectives: str) -> Kind | None:
    if noun in ("string", "word", "name", "title"):
        return "string"
    if noun in ("real", "float") or search_phrase("(?:real|floating) ", adjectives):
        return "real"
    return "integer" if noun == "integer" or "integer" in adjectives else None


def _parse_name(token: str, kind: Kind | None) -> ValueMention:
    if token[0] == "&":
        name, _, count = token[1:].partition("&")
        return ValueMention(name, (), kind, count)
    return ValueMention(strip_indices(token), (), kind)
