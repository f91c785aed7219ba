"""Splits a normalized sentence into clauses of tokens."""

import re
from collections.abc import Iterator, Sequence

from puzzlepad.spec.inference.formulas import (
    NameRun,
    find_formulas,
    find_names,
    has_comparison,
    is_name,
)
from puzzlepad.spec.inference.korean.lexicon import PHRASE_PATTERNS
from puzzlepad.spec.inference.korean.normalization import HANGUL
from puzzlepad.spec.inference.korean.particles import classify_suffix, split_word
from puzzlepad.spec.inference.korean.restrictions import OPERAND, match_restriction
from puzzlepad.spec.inference.korean.tokens import Clause, Token

_ORDINAL = re.compile(rf"({OPERAND})번(?:째)?")
_COUNT = re.compile(rf"({OPERAND})(?:개|명|장|마리|쌍|가지)|여러(?: ?개)?")
_LENGTH = re.compile(r"\|[A-Za-z](?:_\w)?\|")
_WORD = re.compile(rf"{HANGUL}*+")
_AUXILIARY = re.compile(rf" ?(?:있|싶){HANGUL}*+")
_PARENTHESES = re.compile(r"""'[()]'|"[()]"| ?\(((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))++)\)""")
_LITERAL = re.compile(
    r"""'[^']{1,20}+'|"[^"]{1,20}+"|-?[0-9][-+*/^.0-9A-Z]*(?<![-+*/^.])"""
    r"|[A-Z](?:[-+*/^][A-Z0-9]++)++"  # An expression such as N-1.
    r"|(?<![^ ])[!-/:-@\[-`{-~](?=(?:[은는이가을를]|으?로|이다|:)(?![^ ,.]))"  # An unquoted symbol.
)


def parse_clauses(text: str) -> list[Clause]:
    tokens = list(_scan_tokens(text))
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        clauses[-1].append(token)
        following = tokens[index + 1 : index + 2]
        is_bound = token.restriction and token.restriction.is_bound
        if is_bound and token.role == "end" and following and following[0].restriction:
            token.role = "none"  # "0보다 크고 80보다 작은 수".
        if token.role == "end" or (token.has_comma and _starts_clause(clauses[-1], tokens, index)):
            clauses.append([])
    return [Clause(clause) for clause in clauses if clause]


def _starts_clause(clause: Sequence[Token], tokens: Sequence[Token], index: int) -> bool:
    """Whether the comma after `tokens[index]` joins two topics: "N은 5 이하, M은 9 이하이다"."""
    if not any(token.role == "topic" for token in clause):
        return False
    for token in tokens[index + 1 :]:
        if token.role in ("topic", "end") or token.kind in ("restriction", "line"):
            return token.role == "topic" and token.kind != "restriction"
    return False


def _scan_tokens(text: str) -> Iterator[Token]:
    text, asides = _extract_asides(text)
    formula_ends = {formula.start: formula.end for formula in find_formulas(text)}
    runs = {run.start: run for run in find_names(text)}
    token = Token("filler", "")
    if asides and not asides[0][0]:
        yield token
    start = 0
    while start < len(text) or asides:
        if asides and asides[0][0] <= start:
            token.asides.append(asides.pop(0)[1])
        elif scanned := _scan_token(text, start, formula_ends.get(start), runs.get(start)):
            token, end = scanned
            end = _scan_suffix(token, text, end)
            token.source, start = text[start:end], end
            yield token
        else:
            token.has_comma |= text[start] in ",;"
            if text[start] == ":" and token.role == "none":
                token.role = "topic"
            start += 1


def _scan_token(
    text: str, start: int, formula_end: int | None, run: NameRun | None
) -> tuple[Token, int] | None:
    """Returns the token at `start` and the end of its stem, or None at a space or punctuation."""
    if formula_end:
        return Token("formula", text[start:formula_end]), formula_end
    if run and run.count:
        return Token("name", run.name, run_length=run.count), run.end
    if phrase := _scan_phrase(text, start):
        return phrase
    if length := _LENGTH.match(text, start):
        return Token("name", length[0]), length.end()
    if literal := _LITERAL.match(text, start):
        return Token("literal", literal[0]), literal.end()
    if run:
        is_word = not is_name(run.name) or _is_acronym(text, run.start, run.end)
        return Token("word" if is_word else "name", run.name), run.end
    if word := _match_word(text, start):
        stem, role = split_word(word)
        return Token("noun" if stem else "verb", stem or word, role), start + len(word)
    return None


def _is_acronym(text: str, start: int, end: int) -> bool:
    """Whether the word is like "CD" in "CD의 수"."""
    return end - start > 1 and text[start:end].isalpha() and text.startswith("의 ", end)


def _scan_phrase(text: str, start: int) -> tuple[Token, int] | None:
    if text[start] == " ":
        return None
    for kind, pattern in PHRASE_PATTERNS:
        if match := pattern.match(text, start):
            form = match.lastgroup
            return Token(kind, match[form or 0], line_form=form), match.end()
    if result := match_restriction(text, start):
        return Token("restriction", "", restriction=result[0]), result[1]
    if match := _ORDINAL.match(text, start):
        return Token("ordinal", match[1]), match.end()
    if match := _COUNT.match(text, start):
        return Token("count", match[1] or "?"), match.end()
    return None


def _scan_suffix(token: Token, text: str, start: int) -> int:
    """Sets the role of `token` from the suffix at `start`, and returns where that ends."""
    if token.kind in ("name", "literal") and text.startswith(")", start):  # The end of a tuple.
        start += 1
    suffix = _match_word(text, start)
    end = start + len(suffix)
    if token.kind == "verb" and suffix:
        token.role = split_word(suffix)[1]
    is_verbal = token.kind in ("given", "means", "verb", "restriction", "filler")
    if is_verbal and text[end - 1] in "고져어돼" and (auxiliary := _AUXILIARY.match(text, end)):
        is_connective = token.kind == "given" and auxiliary[0].endswith("는데")
        token.role = "end" if is_connective else split_word(auxiliary[0].strip())[1]
        return auxiliary.end()
    if token.kind in ("given", "means"):
        token.role = split_word(text[start - 1 : end])[1]
    elif token.kind not in ("noun", "verb"):
        token.role = classify_suffix(suffix)
        if token.kind == "name" and token.role == "none" and suffix:
            return start  # A compound such as "x좌표".
    if token.role == "topic" and (token.kind in ("given", "means") or token.restriction):
        token.role = "modifier"
    if token.kind == "given" and token.role != "end" and text.startswith((",", " 데"), end):
        token.role = "end"
    return end + len(" 데") if text.startswith(" 데,", end) else end


def _match_word(text: str, start: int) -> str:
    match = _WORD.match(text, start)
    return match[0] if match else ""


def _extract_asides(text: str) -> tuple[str, list[tuple[int, str]]]:
    """Returns `text` without its asides, and each aside with its index in that text."""
    remainder, asides, start = "", [], 0
    for match in _PARENTHESES.finditer(text):
        if match[1] and _is_aside(match[1]):
            remainder += text[start : match.start()]
            asides.append((len(remainder.rstrip(". ")), match[1].strip()))
            start = match.end()
    return remainder + text[start:], asides


def _is_aside(text: str) -> bool:
    """Whether `text`, which was in parentheses, is neither a tuple nor part of an expression."""
    is_gloss = re.fullmatch(r"""[A-Za-z ]{4,}|['"]?[^\w ]['"]?|\w[-~]\w|[0-9]""", text)
    is_arithmetic = re.fullmatch(r"[A-Za-z]-[0-9]", text)
    return not text.isascii() or has_comparison(text) or bool(is_gloss and not is_arithmetic)
