"""Rewrites a sentence as tokens separated by spaces, which short patterns can match.

| Token      | Meaning                                              |
|------------|------------------------------------------------------|
| `word`     | A word, in lower case                                |
| `#10^9`    | A constant                                           |
| `$n-1`     | A name or an expression                              |
| `&a&n`     | The `n` elements of the array `a`                    |
| `"x"`      | Quoted text, with SPACE for each space               |
| `§0`       | The formula with this index in `TokenizedText.formulas` |
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from puzzlepad.spec.inference import formulas
from puzzlepad.spec.inference.formulas import EXPRESSION, Formula

SPACE = "␣"

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
)
_NUMBERS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS.split())}
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_REWRITES = (
    (r"[‘’]", "'"),
    (r"\b([01])'s\b", r"\1s"),
    (r"\b(?:[ijkx]|\$[ijk])[-' ]?th\b", "ith"),
    (r"\(?\b(?:i ?\+ ?\w|\w ?\+ ?i)\)?[- ]?(?:th|st|nd|rd)? (?=line)", "ith "),
    (r"(?:\([^()]{1,12}\)|\b[A-Za-z] ?\+ ?\w)[- ]?(?:th|st|nd|rd) (?=line)", "next "),
    (r"\bith (?:line|row) \(1 <= i <= ([^()<]{1,12})\)(?! of)", r"each of these \1 lines"),
    (r"(?<=\w) и (?=\w)", " and "),
    (r"\b([a-z])_?1\1_?2 \.\.\. \1_?\w\b", r"\1"),
    (r"(?<=\d)\.(?=10\^)", "*"),
    (r"\b([A-Za-z])-th\b", "nth"),
    (
        r"(?i)\b(non|upper|lower|self|multi|un|bi)[- ](?=neg|emp|[di][en]cr|zero|case|loop|edge"
        r"|dir)",
        r"\1",
    ),
    (r"(?i)\b(upper|lower)-? (and|or) (?=(?:upper|lower)case)", r"\1case \2 "),
    (r"(?<=[A-Za-z]{3})-(?=[A-Za-z]{2})", " "),
    (r"(?i)\b(?:can't|cannot)", "can not"),
    (r"(?i)\bwon't", "will not"),
    (r"n't\b", " not"),
    (r"(?i)\b(it|there|that)'s", r"\1 is"),
    (r"(?<=\w)(?:'s\b|(?<=s)'(?= [a-z]))", ""),
    (r"\bi\. ?e\.,?", "that is"),
    (r"\band/or\b", "and"),
    (
        r"-{2,}(?= |[a-z]{2})|[—–]| - (?=[A-Za-z][a-z]{2}|an? )|(?<=[a-z]{3}) - (?=[a-z] [a-z]{3})",
        " — ",
    ),
    (r"[“”«»]", '"'),
    (r"\blength\((\w+)\)", r"|\1|"),
    (r'"((?:[A-Za-z]_[ij] )++[A-Za-z]_[ij])"', r"\1"),
    (r'\b(format|form|as) "((?:[A-Za-z](?:_\w|\d)? )++[A-Za-z](?:_\w|\d)?)"', r"\1 \2"),
    (r"(?<=[<=] )(\d+) ([A-Za-z])\b(?! [a-z])", r"\1*\2"),
    (r"(?<=\w)--(?=\d)", "-"),
    # A browser's copy loses the braces of `a_{i-1}`.
    (r"\b((\w)_i (?:[<>]=?|!=) \2)_i ([-+]) 1\b", r"\1_{i\g<3>1}"),
    (r"(\.\.\., ?\w)_([A-Za-z]) - 1\b", r"\1_{\2-1}"),
    (r"\bnon-?ascending", "nonincreasing"),
    (r"\bnon-?descending", "nondecreasing"),
    (r"\b0s\b", "zeros"),
    (r"\b1s\b", "ones"),
    (r"\b(min|max|sum) \(", r"\1("),
    (r"(?<=<= )(?:the )?length of (\w+)(?= <)", r"|\1|"),
    (
        r"^([-\w^*]+) <= ((?!sum \S+ <)[A-Za-z]{3,} [A-Za-z_ ]{1,60}) <= ([-\w^*]+)(?=\.?$)",
        r"\2 is between \1 and \3",
    ),
    (r"\bsum (\|?\w+\|?)(?= <)", r"sum(\1)"),
    (r"< \.\.\. (?=[A-Za-z]_)", "< ... < "),
)
_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]{1,40}"|`[^`]{1,40}`|(?<!\w)'(?:[^']{1,20}|')'(?!\w))"""
    r"|(?P<word>[0-9]+(?:st|nd|rd|th)\b|(?!(?:min|max|sum)\()[A-Za-z]{2,}+(?![_\[0-9]))"
    rf"|(?![-+] ?[a-z]{{2}})(?P<math>{EXPRESSION})|\.\.\.?|[<>!]=|\S"
)
# After these, "a" is a name and not an article.
_AFTER_NAME = re.compile(
    r" ?(?:$|[^\w\s\"'`]|(?:and|or|is|are|of|in|has|will|does|which|that|with|to|must"
    r"|(?:consist|contain|denot|represent|equal|mean)(?:e?s|ing)|written|separated|[b-z])\b)"
)
_MACROS = {
    "NAME": r"\$[A-Za-z]\w*(?:_?[{\[][^ ]*[}\]])?",
    "NUM": r"[#$][^ ]+",
    "QUOTED": r'"[^ ]+"',
    "WORD": r"[a-z]+",
}


class TokenizedText(NamedTuple):
    text: str  # Each token is followed by one space.
    formulas: list[Formula]


def tokenize_sentence(text: str, known_names: Collection[str] = ()) -> TokenizedText:
    """`known_names` are the words that the statement uses as names."""
    if re.search(r"\b[a-z]\(1\), ", text):  # An array that is written as a function.
        text = re.sub(r"\b([a-z])\((\w)\)", r"\1_\2", text)
    if re.search(r"(?:2 <=|1 <) i\b", text):  # The range of `i` shows that `i - 1` is an index.
        text = re.sub(r"_i - 1\b", "_{i-1}", text)
    text = formulas.rewrite_sums(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    found = formulas.find_formulas(text)
    spans = [(each.start, each.end, f"§{index}") for index, each in enumerate(found)]
    for run in formulas.find_names(text) if "..." in text else ():
        if run.count and not any(each.start <= run.start < each.end for each in found):
            spans.append((run.start, run.end, f"&{run.name}&{run.count.replace(' ', '')}"))
    tokens: list[str] = []
    offset = 0
    for start, end, token in [*sorted(spans), (len(text), len(text), "")]:
        tokens += [*_list_tokens(text, offset, start, known_names), token]
        offset = end
    joined = "".join(f"{token} " for token in tokens if token)
    for index, formula in enumerate(found):
        if not formula.codes:  # An index range.
            joined = joined.replace(f"( §{index} ) ", "")
    return TokenizedText(_rewrite_scales(joined), found)


@cache
def compile_phrase(source: str) -> re.Pattern[str]:
    """Compiles a pattern that starts at a token. Each token in `source` ends with its space."""
    expanded = re.sub("|".join(_MACROS), lambda match: f"(?:{_MACROS[match[0]]})", source)
    return re.compile(f"(?<![^ ])(?:{expanded})")


def search_phrase(source: str, text: str) -> re.Match[str] | None:
    return compile_phrase(source).search(text)


def remove_phrase(source: str, text: str) -> str:
    return compile_phrase(source).sub("", text)


def list_literals(text: str) -> list[str]:
    """Returns the contents of the quoted tokens in `text`."""
    tokens = (token for token in text.split() if len(token) > 2 and token[0] == '"')
    return [token[1:-1].replace(SPACE, " ") for token in tokens]


def _list_tokens(text: str, start: int, end: int, known_names: Collection[str]) -> Iterator[str]:
    for match in _TOKEN.finditer(text, start, end):
        token = match[0]
        if match["quoted"]:
            yield f'"{token[1:-1].replace(" ", SPACE)}"'
        elif match["word"]:
            is_name = token in known_names or formulas.is_name(token)
            number = _NUMBERS.get(token.lower())
            yield f"${token}" if is_name else f"#{number}" if number else token.lower()
        elif token in ("a", "A") and not _AFTER_NAME.match(text, match.end()):
            yield "a"
        elif match["math"]:
            compact = token.replace(" mod ", "%").replace(" ", "")
            yield ("#" if formulas.is_constant(token) else "$") + compact
        elif token not in "$#&§":
            yield token


def _rewrite_scales(text: str) -> str:
    pattern = compile_phrase(rf"(?:a|#([0-9]+)) ({'|'.join(_SCALES)}) ")
    return pattern.sub(lambda match: f"#{match[1] or 1}{'0' * _SCALES[match[2]]} ", text)
