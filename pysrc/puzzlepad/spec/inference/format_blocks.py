"""Reads the lines with which a statement of any language shows its input's format."""

import re
from collections.abc import Sequence
from itertools import groupby

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.formulas import (
    NAME,
    count_range,
    extract_formulas,
    find_names,
    is_name,
)
from puzzlepad.spec.inference.readings import Fact, FormatMention, Reading
from puzzlepad.spec.statement.model import Sentence
from puzzlepad.spec.syntax.parser import parse_spec

MAX_FORMAT_LINE_COUNT = 100

_ITEM = re.compile(rf"{NAME}|\.\.\.|-?[0-9]+|\S")
_VERTICAL_ELLIPSIS = re.compile(r"[:⋮. ]+")
_PLACEHOLDER = re.compile(r"(?i)(query|operation|event|(?:test ?)?case|test) ?_\{?([^{}]+)\}?")
_JOINED_ELEMENTS = re.compile(r"(_(?:\{[^{}]*+\}|[0-9]))(?=[A-Za-z]_)")
_ELEMENT = re.compile(r"([A-Za-z]+)_\{?(?:([^{},]+),)?([^{},]+)\}?")
_QUERY = re.compile(
    r"(?:^|(?<=`))(?:[0-9]{1,2}|[A-Za-z]{3,12}|[-+?!])"
    r"(?: [A-Za-z](?:_\w)?(?![\w']))*+(?=`| ?:| -+ | \([^()]*<|$)"
)


def read_format_blocks(sentences: Sequence[Sentence]) -> dict[int, Reading]:
    """Returns a Reading for each line of a format, by its index in `sentences`.

    The first has the whole format. If that is not a valid layout, it is not understood.
    """
    blocks = _find_blocks(sentences)
    if not blocks or sum(map(len, blocks)) > MAX_FORMAT_LINE_COUNT:
        return {}
    texts = [[sentences[index].text for index in block] for block in blocks]
    if _is_case_count(sentences, blocks):
        texts[0] += ["case_1", ":", f"case_{{{texts[0][0]}}}"]
    elif any(_describes_values(x, len(blocks[0])) for x in sentences[: blocks[0][0]]):
        return {}  # The block shows only a part of the input.
    facts: list[Fact] = []
    lines = _merge_repetitions(_convert_block(texts[0], facts))
    indices = list(blocks[0])
    placeholders = [match for line in lines if (match := _PLACEHOLDER.fullmatch(line))]
    if placeholders:
        count = count_range(placeholders[0][2], placeholders[-1][2])
        start, end = lines.index(placeholders[0][0]), lines.index(placeholders[-1][0]) + 1
        queries = {} if "case" in placeholders[0][1].lower() else find_query_forms(sentences)
        if queries and (len(set(queries.values())) > 1 or len(blocks) == 1):
            forms = _rename_operands(list(queries.values()), lines[:start], sentences, facts)
            lines[start:end] = [format_queries(forms, count)]
            indices += [index for block in blocks for index in block if index in queries]
        elif len(blocks) > 1:
            body = _convert_block(texts[1], facts)
            lines[start:end] = _format_loop(count, body)
            indices += blocks[1]
    readings = {index: Reading(sentences[index]) for index in indices}
    first = sentences[indices[0]]
    if _is_valid_layout(lines):
        readings[indices[0]] = Reading(first, (FormatMention(tuple(lines)),), tuple(facts))
    else:
        readings[indices[0]] = Reading(first, is_understood=False)
    return readings


def find_query_forms(sentences: Sequence[Sentence]) -> dict[int, str]:
    """Returns the forms of a query, such as "1 l r", by the index of its sentence."""
    forms = {}
    for index, sentence in enumerate(sentences):
        match = _QUERY.search(sentence.text.replace('"', "`"))
        if not match or sentence.section not in ("legend", "input"):
            continue
        is_marked = sentence.is_preformatted or sentence.text[0] in '`"'
        if match.start() <= 1 and (is_marked or " " in match[0]):
            forms[index] = match[0]
    has_numbers = any(form[0].isdigit() for form in forms.values())
    return {index: form for index, form in forms.items() if form[0].isdigit() or not has_numbers}


def format_queries(forms: Sequence[str], count: str) -> str:
    """Returns the format line for `count` queries. The last form with each tag is used."""
    alternatives = {}
    for tag, *names in map(str.split, forms):
        operands = (
            f"{name.removesuffix('_i')}_i" if name[-1].isalpha() else name for name in names
        )
        alternatives[tag] = " ".join([tag if tag.isdigit() else f'"{tag}"', *operands])
    return f"{' | '.join(alternatives.values())} for i in 1..{count}"


def _rename_operands(
    forms: list[str], lines: list[str], sentences: Sequence[Sentence], facts: list[Fact]
) -> list[str]:
    """Prefixes "q" to each name of `forms` that `lines` also have, and copies its constraints."""
    names = {run.name.partition("_")[0] for line in lines for run in find_names(line)}
    shared_names = names & {name[0] for form in forms for name in form.split()[1:]}
    if not shared_names:
        return forms
    pattern = re.compile(rf"(?<![\w{{])(?=[{''.join(sorted(shared_names))}](?![A-Za-z0-9]))")
    for sentence in sentences:
        originals = (
            extract_formulas(sentence.text).facts if sentence.section == "constraints" else ()
        )
        facts += (
            Fact(pattern.sub("q", x.code))
            for x in originals
            if pattern.search(x.code) and "<" in x.code
        )
    return [pattern.sub("q", form) for form in forms]


def _merge_repetitions(lines: list[str]) -> list[str]:
    """Rewrites a count, and then the same lines twice around or before an ellipsis, as a loop."""
    count, *rest = lines
    for size in range(1, len(rest) // 2 + 1):
        body = rest[:size]
        if is_name(count) and rest[size:] in ([":", *body], [*body, ":"], [*body, ":", *body]):
            return [count, *_format_loop(count, body)]
    return lines


def _is_case_count(sentences: Sequence[Sentence], blocks: list[list[int]]) -> bool:
    """Whether the first block is one name, and prose about test cases leads to the second."""
    if len(blocks) < 2 or len(blocks[0]) > 1 or not is_name(sentences[blocks[0][0]].text):
        return False
    return any(re.search("case|케이스", x.text) for x in sentences[blocks[0][0] : blocks[1][0]])


def _format_loop(count: str, body: list[str]) -> list[str]:
    return [f"repeat {count}:", *(f"    {line}" for line in body)]


def _describes_values(sentence: Sentence, block_size: int) -> bool:
    """Whether `sentence` gives values that precede a block of `block_size` lines."""
    names = (run.name for run in find_names(sentence.text) if run.name not in ("a", "A", "I", "i"))
    has_value = (block_size < 3 and any(map(is_name, names))) or re.search(
        "first line|첫", sentence.text
    )
    return sentence.section == "input" and bool(has_value)


def _find_blocks(sentences: Sequence[Sentence]) -> list[list[int]]:
    runs = groupby(range(len(sentences)), key=lambda index: _is_format_line(sentences[index]))
    blocks = [list(indices) for is_format, indices in runs if is_format]
    return [
        block for block in blocks if any(re.search("[A-Za-z]", sentences[x].text) for x in block)
    ]


def _is_format_line(sentence: Sentence) -> bool:
    text = _split_elements(sentence.text)
    if sentence.section != "input":
        return False
    if _VERTICAL_ELLIPSIS.fullmatch(text) or _PLACEHOLDER.fullmatch(text):
        return True
    return all(
        is_name(item)
        or re.fullmatch(r"\.\.\.|,|-?[0-9]+", item)
        or (sentence.is_preformatted and item.isascii() and item.isalpha())
        for item in _ITEM.findall(text)
    )


def _split_elements(text: str) -> str:
    return _JOINED_ELEMENTS.sub(r"\1 ", text.replace("`", ""))


def _convert_block(texts: list[str], facts: list[Fact]) -> list[str]:
    """Returns the format lines for `texts`, and appends the lengths of strings to `facts`."""
    lines: list[str] = []
    for text in _restore_row_subscripts(texts):
        is_ellipsis = _VERTICAL_ELLIPSIS.fullmatch(text)
        items = [":"] if is_ellipsis else _ITEM.findall(_split_elements(text).replace(", ", " "))
        if not is_ellipsis and not _PLACEHOLDER.fullmatch(text):
            items = [_split_double_subscript(item, texts) for item in items]
            if _JOINED_ELEMENTS.search(text) and "..." in items:
                items = _join_characters(items, facts)
        line = text if _PLACEHOLDER.fullmatch(text) else " ".join(_abbreviate_elements(items))
        if lines[-1:] != [":"] or line != ":":
            lines.append(line)
    return _abbreviate_rows(lines)


def _restore_row_subscripts(texts: list[str]) -> list[str]:
    """Rewrites the rows `x1 y1` and `xn yn` as `x_1 y_1` and `x_n y_n`."""
    block = "\n".join(texts)
    letters = "".join(re.findall(r"(?<![\w{])([A-Za-z])_?1\b", block))
    if not letters or not any(_VERTICAL_ELLIPSIS.fullmatch(x) or "..." in x for x in texts):
        return texts
    return re.sub(rf"(?<![\w{{])([{letters}])([A-Za-z0-9])\b", r"\1_\2", block).split("\n")


def _split_double_subscript(item: str, texts: list[str]) -> str:
    """Rewrites `A_1W` as `A_{1,W}`, if the block also has `A_11`."""
    match = re.fullmatch(r"([A-Za-z]+)_\{?(\w) ?(\w\S*?)\}?", item)
    if match and any(re.search(rf"\b{match[1]}_\{{?(?:11|00)(?![0-9])", text) for text in texts):
        return f"{match[1]}_{{{match[2]},{match[3]}}}"
    return item


def _join_characters(items: list[str], facts: list[Fact]) -> list[str]:
    """Rewrites `S_{1,1}S_{1,2}...S_{1,W}`, which has no spaces, as the string `S_1`."""
    first, last = _ELEMENT.fullmatch(items[0]), _ELEMENT.fullmatch(items[-1])
    if not first or not last or first[1] != last[1]:
        return items
    name = first[1]
    new_facts = (Fact(f"{name}: string"), Fact(f"|{name}| = {count_range(first[3], last[3])}"))
    if new_facts[0] not in facts:
        facts += new_facts
    return [f"{name}_{{{first[2]}}}" if first[2] else name]


def _abbreviate_elements(items: list[str]) -> list[str]:
    """Rewrites `A_1 A_2 A_3` as `A_1 ... A_3`, so that a constraint on `A_i` applies."""
    matches = [match for item in items if (match := _ELEMENT.fullmatch(item))]
    has_one_array = len({(match[1], match[2]) for match in matches}) == 1
    is_numbered = [match[3] for match in matches] == [str(x + 1) for x in range(len(items))]
    return (
        [items[0], "...", items[-1]] if len(items) > 2 and has_one_array and is_numbered else items
    )


def _abbreviate_rows(lines: list[str]) -> list[str]:
    """Replaces the middle of three or more rows, numbered from 1, with a vertical ellipsis."""
    result: list[str] = []
    for _, group in groupby(lines, key=lambda line: re.sub(r"(_\{?)[0-9]+", r"\1", line)):
        rows = list(group)
        numbers = [re.findall(r"_\{?([0-9]+)", row)[:1] for row in rows]
        is_numbered = numbers == [[str(index + 1)] for index in range(len(rows))]
        is_complete = ":" not in lines[len(result) + len(rows) :][:1]
        result += (
            [rows[0], ":", rows[-1]] if len(rows) > 2 and is_numbered and is_complete else rows
        )
    return result


def _is_valid_layout(lines: list[str]) -> bool:
    if any(_PLACEHOLDER.fullmatch(line) for line in lines):
        return False
    try:
        parse_spec("\n".join(lines))
    except InputError:
        return False
    return True
