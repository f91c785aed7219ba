"""Merges the lines that bound one value into one line, such as `1 <= N, M <= 100`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlepad.spec.inference.codes import (
    Chain,
    list_names,
    parse_chain,
    resolve_code,
    write_reference,
)
from puzzlepad.spec.inference.draft import Entry
from puzzlepad.spec.model import (
    Constant,
    Expression,
    InputSpec,
    Operation,
    Reference,
    Variable,
    list_variables,
    make_reference,
)

MAX_GROUP_SIZE = 10  # The values that share one line.


class _Limit(NamedTuple):
    text: str
    operator: str  # "<" or "<=".
    expression: Expression
    entry: Entry


@dataclass
class _Range:
    text: str
    lower_limits: list[_Limit] = field(default_factory=list)
    upper_limits: list[_Limit] = field(default_factory=list)


def merge_bounds(spec: InputSpec, entries: list[Entry]) -> list[Entry]:
    """Returns entries that accept the same inputs as `entries`, with one range for each value."""
    ranges: dict[Expression, _Range] = {}
    other_entries = [entry for entry in entries if not _add_limits(spec, entry, ranges)]
    merged: dict[tuple[str, str, int, Entry], list[str]] = {}
    for subject, bounds in ranges.items():
        lowers = _select_limits(bounds.lower_limits, -1)
        uppers = _select_limits(bounds.upper_limits, 1)
        sides = [_combine_limits(lowers, "max"), _combine_limits(uppers, "min")]
        for index in range(max(map(len, sides))):
            lower, upper = (side[index] if index < len(side) else None for side in sides)
            source = _select_source([limit.entry for limit in (upper, lower) if limit])
            prefix = f"{lower.text} {lower.operator} " if lower else ""
            suffix = f" {upper.operator} {upper.text}" if upper else ""
            key = prefix, suffix, _get_variable(subject).line, source._replace(code="")
            merged.setdefault(key, []).append(bounds.text)
    return other_entries + [
        source._replace(code=prefix + ", ".join(texts[start : start + MAX_GROUP_SIZE]) + suffix)
        for (prefix, suffix, _, source), texts in merged.items()
        for start in range(0, len(texts), MAX_GROUP_SIZE)
    ]


def _add_limits(spec: InputSpec, entry: Entry, ranges: dict[Expression, _Range]) -> bool:
    """Returns False, and adds nothing, unless `entry` only bounds whole variables or lengths."""
    chain = parse_chain(entry.code)
    if not chain or len(chain.groups) > 3:
        return False
    expressions = {
        text: expression
        for group in chain.groups
        for text in group
        if (expression := resolve_code(text, spec.variables))
    }
    if any(text not in expressions for group in chain.groups for text in group):
        return False
    position = _find_subject_position(spec, chain, expressions)
    if position is None:
        return False
    for text in chain.groups[position]:
        is_bare = text.isalnum()
        label = (
            write_reference(_get_variable(expressions[text]), spec.variables) if is_bare else text
        )
        bounds = ranges.setdefault(expressions[text], _Range(label))
        for index, operator in enumerate(chain.operators):
            is_lower = index < position
            limits = bounds.lower_limits if is_lower else bounds.upper_limits
            for limit_text in chain.groups[index + (not is_lower)]:
                limits.append(_Limit(limit_text, operator, expressions[limit_text], entry))
    return True


def _find_subject_position(
    spec: InputSpec, chain: Chain, expressions: dict[str, Expression]
) -> int | None:
    """Returns the index of the group that the others bound: they precede it in the input."""
    order = list(spec.variables.values())
    for position in (1,) if len(chain.groups) == 3 else (1, 0):
        subjects = [expressions[text] for text in chain.groups[position]]
        others = [group for index, group in enumerate(chain.groups) if index != position]
        if all(map(_is_whole_value, subjects)) and all(len(group) == 1 for group in others):
            limits = [expressions[group[0]] for group in others]
            has_indices = any(name.subscript for group in others for name in list_names(group[0]))
            first_index = min(order.index(_get_variable(subject)) for subject in subjects)
            is_later = all(order.index(each) < first_index for each in list_variables(*limits))
            if is_later and not has_indices:
                return position
    return None


def _is_whole_value(expression: Expression) -> bool:
    """Whether `expression` is each value of one variable, or each one's length."""
    if isinstance(expression, Operation) and expression.operator == "len":
        expression = expression.operands[0]
    return isinstance(expression, Reference) and expression == make_reference(expression.variable)


def _get_variable(subject: Expression) -> Variable:
    return list_variables(subject)[0]


def _select_limits(limits: list[_Limit], sign: int) -> list[_Limit]:
    """Keeps the tightest constant and each distinct expression. `sign` is 1 for upper limits."""
    constants = [limit for limit in limits if isinstance(limit.expression, Constant)]
    constants.sort(key=lambda x: (x.expression.value * sign, x.operator))  # type: ignore[union-attr]
    others = {(x.expression, x.operator): x for x in reversed(limits) if x not in constants}
    return [*constants[:1], *reversed(others.values())]


def _combine_limits(limits: list[_Limit], function: str) -> list[_Limit]:
    """Returns one limit, such as `min(N, 100)`, if all have the same operator and certainty."""
    if len(limits) < 2 or len({(x.operator, bool(x.entry.doubt)) for x in limits}) > 1:
        return limits
    return [limits[0]._replace(text=f"{function}({', '.join(x.text for x in reversed(limits))})")]


def _select_source(entries: list[Entry]) -> Entry:
    """`entries` gave the upper and the lower side. A line is a guess if either of them is."""
    if guess := next((entry for entry in entries if entry.doubt), None):
        return guess
    upper, lower = entries[0], entries[-1]
    return upper._replace(
        lower_sentence=None if lower.sentence == upper.sentence else lower.sentence
    )
