"""Respells the names that the tokenizer would misread, consistently in a whole statement."""

import re
from collections.abc import Sequence

from puzzlepad.spec.statement.model import Sentence

_PRIME = re.compile(r"(?<![\w'])([A-Za-z])'(?=[ ,|)_]|$)")
_COORDINATE_PAIR = re.compile(r"\b([bm])x(\|?(?:,| and)? \|?)\1y\b")
_FLATTENED_RUN = re.compile(
    r"\b([A-Za-z]{1,8})[01], (?:\1[123], ){1,3}\.\.\.,? \1([A-Za-z])\b", re.ASCII
)
_CARDINALITY_LINE = re.compile(r"\|[A-Z]{1,2}\|(?: (?:\|[A-Z]{1,2}\||[A-Za-z])){1,9}")
_LOST_SQUARE = re.compile(r"(?<=<= )([a-z])2(?=[);,])")


def normalize_names(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Returns `sentences` with `Sp` for `S'`, `b_y` for `by`, `id_1` for `id1`, `V` for `|V|`."""
    texts = [sentence.text for sentence in sentences]
    rewrites = [(_PRIME, r"\1p"), (_COORDINATE_PAIR, r"\1x\2\1_y"), *_list_rewrites(texts)]
    for pattern, replacement in rewrites:
        texts = [pattern.sub(replacement, text) for text in texts]
    return [each._replace(text=text) for each, text in zip(sentences, texts, strict=True)]


def _list_rewrites(texts: list[str]) -> list[tuple[re.Pattern[str], str]]:
    """Returns the rewrites that depend on how the statement uses a name elsewhere."""
    text = "\n".join(texts)
    sources = []
    if stems := "|".join(sorted({match[1] for match in _FLATTENED_RUN.finditer(text)})):
        sources.append((rf"(\.\.\.,? )({stems})([A-Za-z])\b", r"\1\2_\3"))
        sources.append((rf"\b({stems})([ij0-9])\b", r"\1_\2"))
    lines = " ".join(filter(_CARDINALITY_LINE.fullmatch, texts))
    if sets := "|".join(sorted(set(re.findall(r"\|(\w+)\|", lines)))):
        sources.append((rf"\b([a-z])_?\|({sets})\| ?- ?1\b", r"\1_{\2-1}"))
        sources.append((rf"\|({sets})\|", r"\1"))
    numbered_letters = set(re.findall(r"\b([a-z])_?1\b", text))
    if letters := "".join(sorted(set(_LOST_SQUARE.findall(text)) - numbered_letters)):
        sources.append((rf"(?<=<= )([{letters}])2\b", r"\1^2"))
    return [(re.compile(source), replacement) for source, replacement in sources]
