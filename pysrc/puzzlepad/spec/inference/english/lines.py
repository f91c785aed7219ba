"""Finds the references to lines and to test cases in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlepad.spec.inference.english.paraphrases import ONE_PER_LINE
from puzzlepad.spec.inference.english.tokens import SPACE, compile_phrase, search_phrase
from puzzlepad.spec.inference.formulas import count_range
from puzzlepad.spec.inference.readings import BlockMention, LineMention

CASE = (
    r"(?:test (?:case|set)s?|testcases?|data ?sets?|cases?|tests?|scenarios?|sets? of input data)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = (
    rf"(?:{'|'.join(_ORDINALS)}|[1-9](?:st|nd|rd|th)|last|final|next|following|only|single|sole)"
)
_LINE = (
    r"(?:input |output |separate |new |more |further |subsequent |following |nonempty )*(?:line"
    r"|row)"
)
_VERB = (
    r"(?:(?:will |also |then |each )?(?:contains?|containing|consists? of|consisting of|has|have"
    r"|holds?|gives?|includes?) )"
)
_OWNER = (
    r"(?:(?:of|in|for) (?:the )?(?:standard )?input (?:file |data )?"
    r"|(?:of|in|for) (?P<owner>(?:each|every|the|a|an|#1) (?:ith )?(?:WORD ){1,3}?)"
    r"(?=[,:] |(?:will|contains?|consists?|has|have|is|are|there|you|gives?|holds?|describes?) ))?"
)
# "Each of the next n lines", and USACO's "Lines 2..N+1:".
_ROWS = (
    r"(?:(?:each|every|ith) (?:#1 )?(?:line )?(?:of|among) (?:the |these |those )?)?"
    r"(?:(?:next|following|subsequent|last|remaining|first) (?:, the )?)?"
    rf"(?:(?P<rows>(?!#1 )NUM|several) (?:pairs of )?(?:next )?{_LINE}(?:s|(?= contain)) "
    rf"|(?:(?<=next )|(?<=ing )|(?<=subsequent )){_LINE}s )"
    r"|lines (?P<start>NUM) \.\.\.? (?P<stop>NUM) :? ?"
    rf"|(?P<pair>{_ORDINAL} and (?:the )?(?!only|single){_ORDINAL}|both) {_LINE}s? "
)
# "The second line". Translations also have "the second string contains".
_ONE_LINE = (
    rf"(?:first and (?:the )?)?(?P<ordinal>{_ORDINAL}|a|#1) "
    rf"(?:{_LINE}(?:(?<=only line)s)? |(?<!a )(?<!#1 )(?:string |#1 )?(?=contains (?!only|at )))"
    r"|line #(?P<number>[0-9]) : "
)
# "Each line", "the i-th of them contains", "each road is described by".
_SAME_LINES = (
    rf"(?P<same>(?:each|every|ith) (?:such |ith )?{_LINE} |line \$[^ ]+ (?={_VERB})"
    r"|(?:each|every|ith) (?:#1 )?(?:(?:of|among) (?:them|which|(?:these|those|the) lines) )?"
    rf"(?={_VERB}|with ))"
    r"|(?P<item>(?:each|every|ith) (?:WORD ){1,2}?|WORD \$i )"
    r"(?:(?:is|will be) (?:described|given|represented|specified|defined) |(?:, )?you are given "
    r"|(?:consists of|contains) (?=NUM (?:WORD )?(?:integers|numbers|lines) ))"
    r"|^(?P<pronoun>it )(?=contains (?:NUM|an?) (?:WORD )?(?:integer|number)s? )"
)
# Phrases that introduce values without the word "line".
_IMPLIED_LINE = (
    rf"(?P<case>(?:each of the|each|every|a|the|ith) {CASE} )"
    r"(?=(?:is|are|will|consists?|contains?|starts?|begins?|has|comprises|there|,) )"
    r"|^(?P<whole>(?:the )?(?:input (?:file |data |to your program |for a single dataset )?|line )"
    rf"(?={_VERB}|is |will be |(?:will )?(?:start|begin)s? )|you are given "
    r"|(?=(?:an?|#[0-9]) (?:WORD ){0,2}(?:[$&][^ ]+ (?:, |and )?)++(?:is|are) given \. )"
    r"|(?:then|next|after that) (?:, )?(?:there )?(?:follows?|comes?) |this is followed by )"
)
_REFERENCE = f"(?:{_ROWS}|{_ONE_LINE}|{_SAME_LINES}|{_IMPLIED_LINE}){_OWNER}"
_CLAUSE_START = (
    r"(?:^|[,.:;—] |(?:and|then|next|finally|follows?|are|is|(?:consist[a-z]*|composed) of|with|by"
    r"|comes?|go|contains?|has|be|for) )(?:(?:in|on|at) )?(?:the |a |exactly )?$"
)
_EACH_LINE = r"each (?:of|line|row|contain[a-z]*|with|[.,(]) "
_PASSIVE = r"(?:given|written|provided|listed|described) (?:in|on|at) (?:the )?$"
_MULTIPLE_CASES = (
    r"(?:multiple|several|many|few|#1 or more|a (?:number|series|sequence) of|NUM) "
    rf"(?:independent )?{CASE} "
)
_END = (
    r"(?:end|ends|ended|terminate[sd]?|terminating|termination|last (?:line|(?:test )?case"
    r"|dataset)) "
)
_ZERO_LINE = r"^the (?:last|final) line (?:WORD ){1,4}(?:#[1-9]|a pair of) zeroe?s \. "
_END_OF_FILE = r"end of (?:the )?file |\$EOF |until (?:the )?end of (?:the )?input "


class LineReference(NamedTuple):
    """`text` is the tokens that say what the lines of `mention` contain."""

    mention: LineMention | None
    text: str
    owner: str = ""  # The tokens of what it is a line of: "each test case", "the query".
    phrase: str = ""  # The tokens of the reference itself.


def split_references(text: str) -> Iterator[LineReference]:
    """Splits the tokens `text` at each reference to a line. A leading part has no mention."""
    matches = [
        match
        for match in compile_phrase(_REFERENCE).finditer(text)
        if search_phrase(f"{_CLAUSE_START}|{_PASSIVE}", text[: match.start()][-40:])
        and not _is_location(text[: match.start()], match)
    ]
    prefix = text[: matches[0].start()] if matches else text
    is_passive = bool(matches and search_phrase(_PASSIVE, prefix))
    if not is_passive:
        yield LineReference(None, prefix)
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        clause = text[match.end() : following.start() if following else len(text)]
        if is_passive and match is matches[0]:
            clause = prefix + clause
        owner = (
            match["owner"]
            or match["case"]
            or (match["item"] or "").removeprefix("each ").removeprefix("every ")
        )
        yield LineReference(_make_mention(match), clause, owner, match[0])


def read_block(text: str) -> BlockMention | None:
    """Returns what the tokens `text` say about the number of test cases, or about their end."""
    if search_phrase(_END_OF_FILE, text):
        return BlockMention("eof")
    if search_phrase(_ZERO_LINE, text) or (
        search_phrase(_END, text) and search_phrase(f"(?:input|{CASE}) ", text)
    ):
        return BlockMention("sentinel", sentinel) if (sentinel := _find_sentinel(text)) else None
    match = search_phrase(_MULTIPLE_CASES, text)
    if not match or match[0].startswith("#1 t"):
        return None
    return (
        BlockMention("count", match[0].split()[0][1:])
        if match[0][0] == "$"
        else BlockMention("unknown")
    )


def distribute_values(line: LineMention, text: str) -> list[LineMention]:
    """Returns the lines for `line`, whose sentence `text` may put one value in each line."""
    values = line.values
    is_one_per_line = search_phrase(ONE_PER_LINE, text)
    if len(values) == 1 and values[0].count and is_one_per_line:
        row_count = line.row_count or values[0].count
        return [line._replace(values=(values[0]._replace(count=None),), row_count=row_count)]
    if (
        len(values) == 1
        and values[0].count == "?"
        and line.row_count
        and not search_phrase(_EACH_LINE, text)
    ):
        return [line._replace(values=(values[0]._replace(count=None),))]
    is_counted = line.row_count == str(len(values)) and (
        all(value.count for value in values) or not search_phrase("each ", text)
    )
    if len(values) > 1 and (
        is_counted or (is_one_per_line and not line.row_count and not line.is_elaboration)
    ):
        return [LineMention((value,)) for value in values]
    return [line]


def _is_location(prefix: str, match: re.Match[str]) -> bool:
    """Whether `match` only locates a value, as in "the j-th number of the i-th line"."""
    if search_phrase(
        r"(?:ith|each|number of) (?:(?!consists )WORD ){0,2}of (?:the )?$", prefix[-60:]
    ):
        return True
    is_bare = match["item"] or (match["same"] and "line" not in match[0])
    return bool(is_bare and search_phrase("(?:where|—) (?:the )?$", prefix[-20:]))


def _make_mention(match: re.Match[str]) -> LineMention:
    ordinal = match["ordinal"] or ""
    if rows := match["rows"]:
        return LineMention(
            (),
            "?" if rows == "several" else rows[1:],
            is_elaboration="these " in match[0] or "those " in match[0],
        )
    if match["stop"]:
        return LineMention((), count_range(match["start"][1:], match["stop"][1:]))
    if match["pair"]:
        return LineMention((), "2")
    if match["same"] or match["item"] or match["pronoun"]:
        return LineMention((), is_elaboration=True)
    if match["number"] or ordinal[:1].isdigit():
        return LineMention((), line_number=int(match["number"] or ordinal[0]))
    if ordinal in _ORDINALS:
        return LineMention((), line_number=_ORDINALS.index(ordinal) + 1)
    is_single = ordinal or match["case"] or match["whole"] is not None
    return LineMention((), None if is_single else "?")


def _find_sentinel(text: str) -> str | None:
    if match := search_phrase(r"(?:#([1-9]) |a pair of )(?:zeroe?s|#0|\"0\") ", text):
        return " ".join("0" * int(match[1] or 2))
    if match := search_phrase(r'"([^ ]+)" |((?:#-?[0-9] ){2,})', text):
        return (match[1] or match[2]).replace(SPACE, " ").replace("#", "").strip()
    match = search_phrase(r"#(0|(?:-1)+) |negative (?:integer|number) ", text)
    return (match[1] or "-1").replace("1-", "1 -") if match else None
