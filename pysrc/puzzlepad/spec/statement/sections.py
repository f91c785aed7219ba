"""Splits a statement's text at its headings."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlepad.spec.statement.model import Section

PartKind = Section | Literal["examples", "sample input", "sample output"]

_NUMBER = r"(?: ?#?\d{1,2})?"
_SUFFIX = r"(?: (?:format|specifications?|description|data|section))?"
_HEADINGS: dict[PartKind, str] = {
    "sample input": rf"(?:(?:sample|example){_NUMBER} input|input (?:sample|example)"
    rf"|예[제시] ?입력|입력 ?예[제시]?){_NUMBER}|input ?#?\d{{1,2}}",
    "sample output": rf"(?:(?:sample|example){_NUMBER} output|output (?:sample|example)"
    rf"|output for (?:the )?sample input|예[제시] ?출력|출력 ?예[제시]?){_NUMBER}"
    r"|output ?#?\d{1,2}",
    "examples": rf"(?:examples?|samples?(?: tests?| cases?)?|예[제시]|입출력 ?예[제시]?){_NUMBER}",
    "input": rf"(?:the )?input(?:file|s)?{_SUFFIX}|입력(?: ?(?:형식|설명))?",
    "output": rf"(?:the )?output(?:file|s)?{_SUFFIX}|출력(?: ?(?:형식|설명))?",
    "constraints": r"(?:input )?constraints?|limits|제[한약](?: ?(?:사항|조건))?",
    "legend": r"(?:problem )?(?:statement|description)|problem|task|문제(?: ?설명)?",
    "note": r"notes?|hints?|(?:output )?explanation(?: (?:of|for) .{1,30})?|(?:in|out)put details"
    r"|(?:sample )?explanation ?\d?|scoring"
    rf"|(?:subtasks?|서브태스크){_NUMBER}|partial scores?|source|힌트|노트|출처|(?:알고리즘 )?분류"
    r"|성능 요약|제출 일자|예제 ?설명|부분 ?(?:문제|점수)|점수|problem credits",
}
_HEADING = re.compile(
    "|".join(f"(?P<h{index}>{pattern})" for index, pattern in enumerate(_HEADINGS.values())),
    re.IGNORECASE,
)
_DECORATION = re.compile(
    r"\\(?:sub)*section\*?|\([^()]*+\)|(?:copy|복사)\s*$|[#*=_{}\[\]\\:.-]", re.I
)
_FENCE = re.compile(r"\s*(?:```|~~~)[\w+]*\s*|\s*\\(?:begin|end)\{verbatim\}\s*")
# A judge's header names the streams under headings that look like the sections'.
_STREAM_HEADER = re.compile(r"(?im)^(?:in|out)put:?\s{0,4}(?:standard \w+|std\w+|\w+\.txt)[ \t]*$")
_INLINE_NOTE = re.compile("credits|Explanation")
MAX_HEADING_CHARS = 100


class TextLine(NamedTuple):
    text: str
    block: int = 0  # The number of its code block, from 1, or 0 outside one.


@dataclass
class Part:
    kind: PartKind
    lines: list[TextLine] = field(default_factory=list)


def split_parts(text: str) -> list[Part]:
    parts = [Part("legend")]
    seen_kinds: set[PartKind] = set()
    fence_count = 0
    for line in _STREAM_HEADER.sub("", text).split("\n"):
        if _FENCE.fullmatch(line):
            fence_count += 1
            parts[-1].lines.append(TextLine(""))
        elif fence_count % 2:
            parts[-1].lines.append(TextLine(line, fence_count // 2 + 1))
        elif heading := _match_headings(line, parts[-1]):
            for kind in heading[0]:
                if "format" not in line.lower():  # USACO's follows the sample's input.
                    kind = _reinterpret_heading(kind, parts[-1].kind, seen_kinds)
                parts.append(Part(kind))
                seen_kinds.add(kind)
            parts[-1].lines.append(TextLine(heading[1]))
        elif line.strip() not in ("Copy", "복사"):
            parts[-1].lines.append(TextLine(line))
    return parts


def _match_headings(line: str, current: Part) -> tuple[list[PartKind], str] | None:
    """Returns the headings that start `line`, and the text after them."""
    title, _, rest = line.partition(":")
    cells = title.strip().split("\t") if len(title) <= MAX_HEADING_CHARS else [""]
    kinds = [_find_heading_kind(cell) for cell in cells]
    if not all(kinds):
        return None
    rest = rest.lstrip("* \t")
    is_inline = kinds[0] in ("input", "output", "constraints") or _INLINE_NOTE.search(title)
    if rest and not is_inline:
        return None
    is_marked = line.startswith("# ")
    if current.kind.startswith("sample") and not is_marked and kinds[0] == "legend":
        return None  # A sample may have a line such as "task".
    return list(filter(None, kinds)), rest


def _find_heading_kind(text: str) -> PartKind | None:
    match = _HEADING.fullmatch(" ".join(_DECORATION.sub(" ", text).split()))
    return list(_HEADINGS)[int(str(match.lastgroup)[1:])] if match else None


def _reinterpret_heading(kind: PartKind, previous: PartKind, seen: set[PartKind]) -> PartKind:
    """ "Input" and "Output" head a sample under "Examples", and when they come a second time."""
    is_in_examples = previous in ("examples", "sample input", "sample output")
    if kind == "input" and (is_in_examples or {"input", "output"} <= seen):
        return "sample input"
    return "sample output" if kind == "output" and previous == "sample input" else kind
