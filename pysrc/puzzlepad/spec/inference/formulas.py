"""Finds the comparison chains, sets and names within a sentence of any language.

The patterns use possessive quantifiers and a fixed nesting depth, so matching takes linear time.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlepad.core.errors import InputError
from puzzlepad.spec.inference.readings import Fact
from puzzlepad.spec.syntax.expressions import LineParser

_SUBSCRIPT = r"(?:_(?:\{(?:[^{}]|\{[^{}]*+\})*+\}|[A-Za-z0-9]++)|\[[\w+\- ]++\])"
NAME = rf"(?<![A-Za-z0-9_])[A-Za-z][A-Za-z0-9]*+{_SUBSCRIPT}*+"
_MATH_CHARACTER = r"[A-Za-z0-9_ +\-*/^%.,{}|\[\]]"
_PARENTHESES = rf"\((?:{_MATH_CHARACTER}|\((?:{_MATH_CHARACTER}|\([^()]*+\))*+\))++\)"
# After an operator, a word is prose: "N <= 100 - the number of rows".
_NO_WORD = r"(?![A-Za-z][a-z]{2,}+(?![_(0-9])|(?:an?|i[fnst]|o[fnr]|to) [a-z])"
_TERM = (
    r"[-+]? ?(?:[0-9]++(?:\.[0-9]++)?+(?:e[0-9]++|[A-Za-z](?![A-Za-z]))?+|\|[^|<>=]{1,30}+\|"
    rf"|[A-Za-z][A-Za-z0-9]*+{_SUBSCRIPT}*+|\{{[\w+\-*^ ]++\}}|(?=\([^()]*[-+*/^,(]|\(\w+\)))"
    rf"(?:(?=\((?![a-z]{{4}}|[^()]* (?:in|or) )){_PARENTHESES})*+(?<=[\w|)}}\]])"
)
EXPRESSION = rf"(?<![A-Za-z0-9_])(?! ){_TERM}(?: ?(?:[-+*/^%]|mod ) ?+{_NO_WORD}{_TERM})*+"

_ELLIPSIS = "..."
_COMPARISON_SIGN = re.compile(r"[<>!]=|(?<![-<\"'`])[<>=](?![>\"'`])|[≤≥≠∈]")
_CONTINUATION = re.compile(r"[!^_]| ?[*/√] ?[^ ]")  # The rest of an unsupported expression.
_TOKEN = re.compile(
    rf"(?P<operator>[<>!=]=|[<>=])|(?P<comma>,)|(?P<set>(?:\bin|∈) ?\{{[^{{}}]++\}})"
    rf"""|(?P<operand>\.\.\.|"[^"]{{1,20}}"|'[^' ]{{1,20}}'|`[^`]{{1,20}}`|{EXPRESSION})"""
)
_NAME = re.compile(NAME)
_ELEMENT = rf"([A-Za-z]++)({_SUBSCRIPT}++)"
_NEXT_ELEMENT = rf"\1{_SUBSCRIPT}++"
_RUN = re.compile(
    rf"(?<![A-Za-z0-9_]){_ELEMENT}(?:,? ?{_NEXT_ELEMENT}){{0,4}}+[, ]*+\.\.\.[, ]*+(?:and )?"
    rf"(?:\1_\{{[^{{}}]+-1\}}, ?(?=\1_))?\1({_SUBSCRIPT}++)"
)
_SERIES = re.compile(
    rf"(?<![A-Za-z0-9_]){_ELEMENT}(?: ?\+ ?{_NEXT_ELEMENT}){{0,4}}+"
    rf"[ +]*+\.\.\.[ +]*+{_NEXT_ELEMENT}"
)
_SIGMA = re.compile(rf"(?:[∑Σ]|\bsum(?=[_^]))(?:[_^](?:\{{[^{{}}]*+\}}|\w))*+ ?(\|?{NAME}\|?)")
_SHORT_WORDS = frozenset(
    "am an as at be by do go he if in is it me my no of on or so to up us we".split()  # noqa: SIM905
)


class NameRun(NamedTuple):
    """A name, or `count` elements of one array."""

    start: int
    end: int
    name: str
    count: str | None = None  # type: ignore[assignment]


class Formula(NamedTuple):
    start: int
    end: int
    codes: tuple[str, ...]  # Constraint lines. An index range has none.
    operands: tuple[str, ...]  # Those that it bounds: ("L_i", "R_i") in `1 <= L_i <= R_i <= N`.


class Extraction(NamedTuple):
    facts: tuple[Fact, ...]
    remainder: str
    is_understood: bool


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class _Chain(NamedTuple):
    """`operators[k]` is between `groups[k]` and `groups[k + 1]`."""

    groups: list[list[_Token]]
    operators: list[_Token]


def extract_formulas(text: str) -> Extraction:
    """Returns the facts of the formulas in `text`, and `text` without them."""
    text = rewrite_sums(text)
    formulas = find_formulas(text)
    for formula in reversed(formulas):
        text = f"{text[: formula.start]} {text[formula.end :]}"
    remainder = " ".join(re.sub(r"\((?:[ ,;]|and)*+\)", " ", text).split())
    facts = tuple(Fact(code) for formula in formulas for code in formula.codes)
    return Extraction(facts, remainder, not has_comparison(remainder))


def has_comparison(text: str) -> bool:
    return bool(_COMPARISON_SIGN.search(text))


def rewrite_sums(text: str) -> str:
    """Rewrites `A_1 + ... + A_N` and `∑ A_i` as `sum(A)`."""
    text = _SERIES.sub(r"sum(\1)", text)
    return _SIGMA.sub(lambda match: f"sum({re.sub('_[ij]', '', match[1])})", text)


def find_formulas(text: str) -> list[Formula]:
    """Returns the formulas of `text` that the spec's language can express, in order."""
    formulas = []
    for chain in _list_chains(text):
        for part in _split_chain(_trim_chain(chain)):
            end = part.groups[-1][-1].end
            is_truncated = _CONTINUATION.match(text, end)
            if not is_truncated and (codes := _format_chain(part, text)) is not None:
                groups = part.groups[1:-1] or part.groups
                operands = (token.text for group in groups for token in group)
                names = tuple(filter(is_name, operands))
                formulas.append(Formula(part.groups[0][0].start, end, codes, names))
    return formulas


def find_names(text: str) -> list[NameRun]:
    """Returns each word of `text` that can be a name. The caller excludes words of its language."""
    runs = []
    offset = 0
    while match := _NAME.search(text, offset):
        if run := _RUN.match(text, match.start()):
            count = count_range(_get_last_subscript(run[2]), _get_last_subscript(run[3]))
            runs.append(NameRun(run.start(), run.end(), run[1], count))
        else:
            runs.append(NameRun(match.start(), match.end(), strip_indices(match[0])))
        offset = runs[-1].end
    return runs


def strip_indices(name: str) -> str:
    """Returns "A" for `A_i` and `A_{i,j}`, but "x_1" for `x_1`, `x_{1}` and `x_{i,1}`."""
    base, *subscripts = re.findall(r"[A-Za-z0-9]+", name)
    if "+" in name or "-" in name:
        subscripts = []
    return "_".join([base, *(x for x in subscripts if x not in ("i", "j", "k", "ij"))][:2])


def count_range(first: str, last: str) -> str:
    """Returns the number of indices from `first` to `last`, as an expression."""
    if not re.fullmatch("[0-9]{1,9}", first):
        return f"{last} - ({first}) + 1"
    base, last_offset = last, 0
    if match := re.fullmatch(r"(?:(.*\S) ?(?=[-+]))?([-+]? ?[0-9]{1,9})", last):
        base, last_offset = match[1], int(match[2].replace(" ", ""))
    offset = last_offset + 1 - int(first)
    if not base:
        return str(offset)
    return f"{base} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else base


def is_name(text: str) -> bool:
    """Whether `text` is a name that prose would not be mistaken for."""
    if not _NAME.fullmatch(text) or text.lower() in _SHORT_WORDS:
        return False
    return len(text) <= 2 or not text.isalpha() or (text.isupper() and len(text) <= 3)


def is_constant(expression: str) -> bool:
    return not re.search(r"(?<![0-9])[A-Za-z]|[A-Za-z](?![0-9])|\.\.\.", expression)


def is_expression(text: str) -> bool:
    """Whether the spec's parser accepts `text` as one expression."""
    try:
        parser = LineParser(text)
        parser.parse_expression()
    except InputError:
        return False
    return parser.is_at_end


def _get_last_subscript(subscripts: str) -> str:
    last = re.findall(_SUBSCRIPT, subscripts)[-1].removeprefix("_")
    return str(last[1:-1] if last[0] in "{[" else last).split(",")[-1].strip()


def _list_chains(text: str) -> Iterator[_Chain]:
    """Yields each maximal sequence of operands that has only commas and operators between them."""
    if not re.search(r"[<>=]|\{", text):
        return
    chain = _Chain([[]], [])
    previous = _Token("operator", "", 0, 0)
    for match in (*_TOKEN.finditer(text), None):
        token = _Token(match.lastgroup or "", match[0], *match.span()) if match else previous
        is_adjacent = not text[previous.end : token.start].strip()
        alternates = (token.kind == "operand") != (previous.kind == "operand")
        if not (match and is_adjacent and alternates):
            if not chain.groups[-1] and chain.operators:
                chain = _Chain(chain.groups[:-1], chain.operators[:-1])
            if chain.operators:
                yield chain
            chain = _Chain([[]], [])
        if token.kind == "operand":
            chain.groups[-1].append(token)
        elif token.kind != "comma" and chain.groups[-1]:
            chain.operators.append(token._replace(text="in") if token.kind == "set" else token)
            chain.groups.append([token] if token.kind == "set" else [])
        previous = token._replace(kind="operand") if token.kind == "set" else token


def _trim_chain(chain: _Chain) -> _Chain:
    """Drops the items of the outer groups that belong to the surrounding prose."""
    (first, *middle, last), operators = chain
    start = len(first) - 1
    while start and _can_join(first[start - 1], first[start:]):
        start -= 1
    end = 1
    if is_constant((middle or [first])[-1][-1].text):
        while end < len(last) and _can_join(last[end], last[:end]):
            end += 1
    elif operators[-1].text == "=":  # "X = 0, 1" is a choice.
        while end < len(last) and is_constant(last[0].text + last[end].text):
            end += 1
    return _Chain([first[start:], *middle, last[:end]], operators)


def _can_join(token: _Token, group: list[_Token]) -> bool:
    texts = [each.text for each in (token, *group[:20])]
    are_names = all(text == _ELLIPSIS or is_name(text.strip("|")) for text in texts)
    return are_names and token.text not in texts[1:]


def _split_chain(chain: _Chain) -> Iterator[_Chain]:
    """Splits `1 <= A <= 5, A != B` at its comma, but not `1 <= A, B <= 5`."""
    groups, operators = chain
    part = _Chain([groups[0]], [])
    for index, operator in enumerate(operators, 1):
        group = groups[index]
        part.operators.append(operator)
        if index < len(operators) and (cut := _find_cut(part, chain, index)):
            yield _trim_chain(_Chain([*part.groups, group[:cut]], part.operators))
            part = _Chain([group[cut:]], [])
        else:
            part.groups.append(group)
    yield _trim_chain(part)


def _find_cut(part: _Chain, chain: _Chain, index: int) -> int:
    """Returns how many items of `chain.groups[index]` end `part`, or 0 if `part` continues."""
    group = chain.groups[index]
    if len(group) == 1:
        return 0
    if is_constant(group[-1].text) or not is_expression(group[-2].text):
        return len(group) - 1 if group[-2].text != _ELLIPSIS else 0
    signs = {operator.text[0] for operator in chain.operators[index - 1 : index + 1]}
    if is_constant(group[0].text) or signs not in ({"<"}, {">"}):
        return 1
    if len(part.operators) < 2:  # `x1 <= x2, y1 <= y2` is two chains, but `l <= x, y <= r` is one.
        left, right = part.groups[0][-1].text, chain.groups[index + 1][0].text
        is_paired = left[0] == group[0].text[0] and right[0] == group[-1].text[0]
        return int(is_paired and left[0] != right[0])
    earlier_texts = {token.text for each in part.groups for token in each}
    is_shared_bound = is_constant(chain.groups[index + 1][0].text) and is_name(group[0].text)
    return int(not is_shared_bound or group[-1].text in earlier_texts)


def _format_chain(chain: _Chain, sentence: str) -> tuple[str, ...] | None:
    """Returns the constraint lines of `chain`, or None if it is not a valid formula."""
    groups = [_list_operands(group) for group in chain.groups]
    operators = [operator.text.replace("==", "=") for operator in chain.operators]
    if _is_index_range(groups, sentence):
        return ()
    if operators == ["in"]:
        return _format_set(groups[0], groups[1][0].partition("{")[2][:-1].split(","))
    if operators == ["="] and len(groups[1]) > 1:
        return _format_set(*groups)
    if operators == ["!="] and (code := _format_tuples(groups[0][-1], groups[1][0])):
        return (code,)
    edges = [*groups[0], *groups[-1]]
    # "1 <= width <= 5" has a name, but "the total is <= 5" does not.
    outer_texts = groups[-1] if len(operators) > 1 else edges
    has_prose = any(text.isalpha() and not is_name(text) for text in outer_texts)
    operands = [text for group in groups for text in group if text != _ELLIPSIS]
    if (
        has_prose
        or _ELLIPSIS in edges
        or "in" in operators
        or not all(map(is_expression, operands))
    ):
        return None
    if all(is_constant(text) or text[0] == '"' for text in operands):
        return None
    parts = (f" {x} {', '.join(group)}" for x, group in zip(operators, groups[1:], strict=True))
    return (", ".join(groups[0]) + "".join(parts),)


def _list_operands(group: list[_Token]) -> list[str]:
    """Returns the texts of `group`, with `A_i` for `A_1, ..., A_N`, and with double quotes."""
    texts = [token.text for token in group]
    if _ELLIPSIS in texts[1:-1] and not is_constant(texts[0]):
        bases = (re.sub(rf"{_SUBSCRIPT}+", "_i", text) for text in texts if text != _ELLIPSIS)
        return list(dict.fromkeys(bases))
    return [_normalize_quotes(text) for text in texts]


def _normalize_quotes(text: str) -> str:
    return f'"{text[1:-1]}"' if len(text) > 2 and text[0] in "'`" else text


def _is_index_range(groups: list[list[str]], sentence: str) -> bool:
    texts = [text for group in groups for text in group]
    indices = {"i", "j", "k"} if re.search(r"_(?:k\b|\{(?:\w, ?)*k)", sentence) else {"i", "j"}
    has_element = any(re.search(r"[_\[]\{?[ijk]", text) for text in (groups[1:-1] or groups)[0])
    return not indices.isdisjoint(texts) and not has_element


def _format_set(operands: list[str], members: list[str]) -> tuple[str, ...] | None:
    members = [_normalize_quotes(member.strip()) for member in members]
    subject = ", ".join(operands)
    if not all(is_expression(text) for text in operands):
        return None
    if _ELLIPSIS in members[1:-1]:
        steps = [int(text) for text in members[:2] if re.fullmatch("-?[0-9]{1,9}", text)]
        is_range = bool(steps) and steps[-1] - steps[0] == len(steps) - 1
        return (f"{members[0]} <= {subject} <= {members[-1]}",) if is_range else None
    if not all(re.fullmatch(r'-?[0-9.]+|"[^"\\]+"', text) for text in members):
        if not all(re.fullmatch(r"[^\s\"\\,]+", text) for text in members):
            return None
        members = [f'"{text}"' for text in members]
    return (f"{subject} in {{{', '.join(members)}}}",)


def _format_tuples(left: str, right: str) -> str | None:
    """Returns the constraint for `(A_i, B_i) != (A_j, B_j)` or `(x_1, y_1) != (x_2, y_2)`."""
    lefts, rights = ([x.strip() for x in text[1:-1].split(",")] for text in (left, right))
    is_tuple = left[0] == right[0] == "(" and len(lefts) == len(rights) > 1
    if not is_tuple or not all(map(is_expression, lefts + rights)):
        return None
    if rights[::-1] == [text.replace("_i", "_j") for text in lefts]:
        return "graph(@): no parallel edges"
    if all(text.endswith("_j") for text in rights) and all(map(is_name, lefts)):
        names, other_names = ([strip_indices(x) for x in side] for side in (lefts, rights))
        return f"({', '.join(names)}): distinct" if names == other_names else None
    return " + ".join(f"|{x} - ({y})|" for x, y in zip(lefts, rights, strict=True)) + " > 0"
