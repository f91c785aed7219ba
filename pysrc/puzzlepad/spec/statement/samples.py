"""Extracts a statement's samples. An answer whose end is uncertain is left out, never guessed."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from puzzlepad.spec.statement.model import Sample
from puzzlepad.spec.statement.sections import Part

# Numbers, a picture or one word, none of which an explanation or a menu consists of.
_DATA_LINE = re.compile(r"(?:[-+*#./\\|_\d\s]|(?<=\d)[:e])*+|[-\w#*]++", re.ASCII)
_WORD = re.compile(r"[A-Za-z]{2,}|[가-힣]+")


def list_samples(parts: list[Part], *, has_one_line_output: bool) -> Iterator[Sample]:
    sample_parts = [part for part in parts if part.kind in ("sample input", "sample output")]
    for part, next_part in pairwise([*sample_parts, Part("note")]):
        if part.kind != "sample input":
            continue
        has_output = next_part.kind == "sample output"
        inputs, outputs = _list_code_blocks(part), _list_code_blocks(next_part)
        if has_output and not _join_lines(part):  # A table has both headings above both texts.
            texts = outputs or _split_cells(next_part)
            if len(texts) == 1:
                texts = _split_last_line(texts[0], has_one_line_output, next_part is parts[-1])
            if len(texts) == 2 or len(outputs) > 2:
                yield Sample(texts[0], texts[1])
        elif text := inputs[0] if inputs else _cut_input_explanation(_join_lines(part)):
            is_last = next_part is parts[-1]
            answer = outputs[0] if outputs else _cut_explanation(_join_lines(next_part), is_last)
            yield Sample(text, answer if has_output else None)


def _split_cells(part: Part) -> list[str]:
    """Splits at a line that has only a tab. A blank line may belong to the input."""
    groups = groupby(part.lines, key=lambda line: "\t" in line.text and line.text.isspace())
    cells = (_join_lines(Part(part.kind, list(lines))) for _, lines in groups)
    return list(filter(None, cells))


def _split_last_line(text: str, has_one_line_output: bool, is_last: bool) -> list[str]:
    """Returns the input and the answer of `text`, which has no separator, or [] if it is ambiguous.

    If `is_last`, a word may be from the rest of a web page.
    """
    input_text, _, answer = text.rstrip().rpartition("\n")
    input_text = input_text.rstrip()
    is_delimited = has_one_line_output and "\n\n" not in input_text
    is_certain = "\n" not in input_text or (is_delimited and not (is_last and _WORD.search(text)))
    is_valid = input_text and is_certain and not _is_prose(answer)
    return [f"{input_text}\n", f"{answer}\n"] if is_valid else []


def _list_code_blocks(part: Part) -> list[str]:
    blocks = groupby(part.lines, key=lambda line: line.block)
    return [_join_lines(Part(part.kind, list(lines))) for block, lines in blocks if block]


def _join_lines(part: Part) -> str:
    text = "\n".join(line.text.rstrip() for line in part.lines).strip("\n")
    return text and f"{text}\n"


def _split_paragraphs(text: str) -> list[str]:
    return [f"{paragraph.strip(chr(10))}\n" for paragraph in re.split(r"\n\n+", text) if paragraph]


def _cut_input_explanation(text: str) -> str:
    """Removes a last paragraph of prose, if the rest of `text` has no word."""
    data, _, last = text.rpartition("\n\n")
    is_explained = data and not _WORD.search(data) and _is_prose(last) and last.endswith(".\n")
    return f"{data.rstrip()}\n" if is_explained else text


def _cut_explanation(text: str, is_last: bool) -> str | None:
    """Returns the answer that starts `text`, which prose may follow with no heading between.

    If `is_last`, so may the rest of a web page.
    """
    if not text:
        return None
    first, *rest = _split_paragraphs(text)
    if not rest or (not _is_prose(first) and _is_prose(rest[0].partition("\n")[0])):
        text = first
    elif is_last:
        return None
    first_line, *other_lines = filter(str.strip, text.splitlines())
    prefix = first_line.split()[:1]  # As in "Case #1:".
    are_data = (_DATA_LINE.fullmatch(line) or line.split()[:1] == prefix for line in other_lines)
    return text if all(are_data) else None


def _is_prose(line: str) -> bool:
    words = _WORD.findall(line)
    return len(words) >= 3 or bool(words and line.rstrip().endswith((".", ":")))
