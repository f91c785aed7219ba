"""Writes a draft as a spec's text, with each line's provenance as its comment."""

import re
from collections.abc import Sequence

from puzzlepad.core.messages import Message
from puzzlepad.spec.inference.bounds import MAX_GROUP_SIZE, merge_bounds
from puzzlepad.spec.inference.codes import is_declaration, list_names
from puzzlepad.spec.inference.draft import Entry, SpecDraft
from puzzlepad.spec.model import InputSpec
from puzzlepad.spec.statement.model import Sentence

MAX_EXCERPT_CHARS = 40
MAX_QUOTED_CHARS = 400
MAX_QUOTE_COUNT = 40
MAX_ALIGNED_CHARS = 32  # Longer code does not move the other lines' comments.
_TYPE_DECLARATION = re.compile(r"(\w+): (\[.*\]|[\w ]*decimals?|real|string)")
_PLAIN_KIND = re.compile(r"(\S+): (string|real)")


def list_entries(draft: SpecDraft) -> list[Entry]:
    """Returns the draft's entries, merged, in the order of their variables."""
    spec = draft.typed_spec
    entries = [entry for entry in draft.entries if not _is_implied_kind(entry, draft.entries)]
    return sorted(
        merge_bounds(spec, _merge_declarations(entries)),
        key=lambda entry: _find_position(spec, entry),
    )


def render_spec(
    format_lines: list[str],
    layout_doubt: Message | None,
    entries: list[Entry],
    unresolved_sentences: Sequence[Sentence],
    lang: str,
) -> str:
    lines = [(line, "") for line in format_lines]
    if layout_doubt:
        lines[0] = format_lines[0], f"guess: {layout_doubt.render(lang)}"
    lines += [(entry.code, _write_comment(entry, lang)) for entry in entries]
    width = max(
        (len(x) for x, comment in lines if comment and len(x) <= MAX_ALIGNED_CHARS), default=0
    )
    texts = [f"{code:{width}}  # {comment}" if comment else code for code, comment in lines]
    quotes = list(dict.fromkeys(" ".join(each.text.split()) for each in unresolved_sentences))
    if len(quotes) > MAX_QUOTE_COUNT:
        remainder = Message("infer.more_sentences", n=len(quotes) - MAX_QUOTE_COUNT)
        quotes[MAX_QUOTE_COUNT:] = [remainder.render(lang)]
    texts += [f"# check: {_cut_text(quote, 0, MAX_QUOTED_CHARS)}" for quote in quotes]
    return "\n".join(texts) + "\n"


def _merge_declarations(entries: list[Entry]) -> list[Entry]:
    """Joins `X: real` and `Y: real` into `X, Y: real`, if they have the same provenance."""
    merged: list[Entry] = []
    for entry in entries:
        match = _TYPE_DECLARATION.fullmatch(entry.code)
        names, _, attribute = merged[-1].code.partition(": ") if merged else ("", "", "")
        has_room = names.count(",") + 1 < MAX_GROUP_SIZE
        if (
            match
            and has_room
            and attribute == match[2]
            and merged[-1]._replace(code=entry.code) == entry
        ):
            merged[-1] = entry._replace(code=f"{names}, {entry.code}")
        else:
            merged.append(entry)
    return merged


def _is_implied_kind(entry: Entry, entries: list[Entry]) -> bool:
    """Whether `entry` is `S: string` or `X: real`, and another line gives that kind."""
    match = _PLAIN_KIND.fullmatch(entry.code)
    if not match:
        return False
    refinement = re.compile(
        rf"{re.escape(match[1])}(?:_i)?"
        r'(?:: (?:[\[/]|lowercase|uppercase|letters|digits|binary|.*decimal)| in \{")'
    )
    return any(refinement.match(other.code) for other in entries)


def _find_position(spec: InputSpec, entry: Entry) -> tuple[int, bool, bool]:
    """Orders the lines by variable: its kind, then its range, and then the rest."""
    names = {text for name in list_names(entry.code) for text in (name.text, name.spelling)}
    indices = [index for index, name in enumerate(spec.variables) if name in names]
    is_kind = is_declaration(entry.code) and not re.search("distinct|sorted|creasing", entry.code)
    is_range = " <= " in entry.code and not re.match("sum|count", entry.code)
    index = (min if is_kind else max)(indices, default=len(spec.variables))
    return index, not is_kind, not is_range


def _write_comment(entry: Entry, lang: str) -> str:
    if entry.doubt:
        return f"guess: {entry.doubt.render(lang)}"
    if not entry.sentence:
        return Message("infer.from_samples").render(lang)
    sentences = filter(None, (entry.lower_sentence, entry.sentence))
    return ", ".join(_quote_excerpt(sentence, entry.code) for sentence in sentences)


def _quote_excerpt(sentence: Sentence, code: str) -> str:
    """Quotes the words of `sentence` around the longest number in `code`."""
    text = " ".join(sentence.text.split())
    numbers = re.findall(r"\d+", code)
    anchor = text.find(max(numbers, key=len)) if numbers else 0
    start = max(0, min(anchor - MAX_EXCERPT_CHARS // 2, len(text) - MAX_EXCERPT_CHARS))
    excerpt = _cut_text(text, text.rfind(" ", 0, start + 1) + 1, MAX_EXCERPT_CHARS + 5)
    return f"“{excerpt}”"


def _cut_text(text: str, start: int, length: int) -> str:
    """Returns at most `length` characters from `start`, with an ellipsis for each omitted end."""
    part = text[start : start + length]
    if start + length < len(text):
        part = (part.rpartition(" ")[0] or part) + "…"
    return f"…{part}" if start else part
