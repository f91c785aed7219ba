"""The phrases that restrict a subject, and the constraint lines that they stand for."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from puzzlepad.spec.inference.english.alphabets import ALPHABET, parse_characters
from puzzlepad.spec.inference.english.subjects import Subject
from puzzlepad.spec.inference.english.tokens import SPACE, search_phrase
from puzzlepad.spec.inference.english.vocabulary import BEFORE_CHARACTERS, list_nouns
from puzzlepad.spec.inference.formulas import strip_indices
from puzzlepad.spec.inference.readings import SUBJECT
from puzzlepad.spec.patterns import format_alphabet

# Returns the constraint lines, or None if the phrase does not apply to the subject.
Translator = Callable[[re.Match[str], Subject], list[str] | None]

_NOT = r"(?:(?:does|do|will|is|are|can|must|should|shall) )?(?:not|no|never) (?:be )?"
_GREATER = r"(?:(?:more|greater|larger|bigger|longer|higher) than|exceed(?:s|ing)?|above|over) "
_LESS = r"(?:(?:less|fewer|smaller|shorter|lower) than|below|under) "
_BOUNDS = {
    "<=": rf"(?:{_NOT}{_GREATER}|at most |up to |{_LESS}or equal to |(?:a )?maximum of |<= )(NUM) "
    r"|(NUM) or (?:less|fewer) ",
    ">=": (
        rf"(?:{_NOT}{_LESS}|at least |{_GREATER}or equal to |>= )(NUM) |(NUM) or (?:more|greater) "
    ),
    "<": rf"(?:(?:strictly )?{_LESS}|< )(NUM) ",
    ">": r"(?:(?:strictly )?(?:more|greater|larger|bigger|longer) than|>) (NUM) ",
}
_UNITS = r"(?:meters|seconds|minutes|units|dollars|kilograms|degrees|over|across|among|but) "
_ORDERS = {
    "nondecreasing": "nondecreasing",
    "nonincreasing": "nonincreasing",
    "increasing": "increasing",
    "ascending": "increasing",
    "decreasing": "decreasing",
    "descending": "decreasing",
}
_MEMBER = r"(?:#-?[0-9]+|QUOTED)"


class Predicate(NamedTuple):
    source: str
    translate: Translator


def get_operands(match: re.Match[str]) -> list[str]:
    """Returns the captured constants and expressions of `match`, without their markers."""
    return [token[1:] for token in match.groups() if token]


def _list_names(subject: Subject) -> str:
    return ", ".join(dict.fromkeys(map(strip_indices, subject.names))) or SUBJECT


def _make_attribute(attribute: str) -> Translator:
    return lambda _, subject: [f"{_list_names(subject)}: {attribute}"]


def _counts_other_things(match: re.Match[str]) -> bool:
    """Whether the bound in `match` is like "at least one of them" or "at most 3 roads"."""
    following = match.string[match.end() : match.end() + 80]
    if search_phrase(f"^(?:{_UNITS}|{BEFORE_CHARACTERS})", following):
        return False
    word = following.partition(" ")[0]
    return word == "of" or bool(list_nouns(word))


def _make_bound(operator: str) -> Translator:
    def translate_bound(match: re.Match[str], subject: Subject) -> list[str] | None:
        if _counts_other_things(match):
            return None
        [bound], operands = get_operands(match), ", ".join(subject.operands)
        if subject.is_absolute:
            return (
                [f"-({bound}) {operator} {operands} {operator} {bound}"]
                if "<" in operator
                else None
            )
        if "<" in operator:
            return [f"{operands} {operator} {bound}"]
        return [f"{bound} {operator.replace('>', '<')} {operands}"]

    return translate_bound


def _translate_range(match: re.Match[str], subject: Subject) -> list[str] | None:
    low, high = get_operands(match)
    operator = "<" if "exclusive" in match[0] else "<="
    return [f"{low} {operator} {', '.join(subject.operands)} {operator} {high}"]


def _translate_equality(match: re.Match[str], subject: Subject) -> list[str] | None:
    [value] = get_operands(match)
    if subject.is_string and not subject.is_length:
        return None
    others = (x for x in subject.operands if x not in (value, value.removesuffix("_i")))
    return [f"{operand} = {value}" for operand in others]


def _translate_length(match: re.Match[str], subject: Subject) -> list[str] | None:
    if subject.is_string:
        return _translate_equality(match, replace(subject, is_length=True))
    return [] if match[1][0] == "$" else None  # The layout has an array's length.


def _translate_sign(match: re.Match[str], subject: Subject) -> list[str] | None:
    operands = ", ".join(subject.operands)
    if match[1] == "nonzero":
        return [f"{operands} != 0"]
    if match[1] == "negative":
        return [f"{operands} < 0"]
    if match[1] == "nonnegative":
        return [f"0 <= {operands}"]
    return [f"0 < {operands}" if subject.is_real else f"1 <= {operands}"]


def _translate_distinct(_: re.Match[str], subject: Subject) -> list[str] | None:
    names = subject.names
    if len(names) > 1 and not subject.is_list:
        return [f"{first} != {second}" for first, second in combinations(names[:10], 2)]
    # Of "x y weight", the points differ. Distinct pairs are also distinct triples.
    columns = ", ".join(map(strip_indices, names[:2]))
    return [f"({columns}): distinct" if len(names) > 1 else f"{_list_names(subject)}: distinct"]


def _translate_order(match: re.Match[str], subject: Subject) -> list[str] | None:
    order = _ORDERS.get(match[1] or "", "sorted")
    return [f"{_list_names(subject)}: {order}"] if len(subject.names) <= 1 else None


def _translate_permutation(match: re.Match[str], subject: Subject) -> list[str] | None:
    is_zero_based = "#0 " in match[0]
    return [f"{_list_names(subject)}: permutation{', 0-based' * is_zero_based}"]


def _translate_alphabet(match: re.Match[str], subject: Subject) -> list[str] | None:
    characters = parse_characters(match[0])
    if len(characters) < 2 or not characters.isprintable():
        return None
    return [f"{_list_names(subject)}: {format_alphabet(characters)}"]


def _translate_choice(match: re.Match[str], subject: Subject) -> list[str] | None:
    tokens = [token for token in match[0].removeprefix("#1 of ").split() if token[0] in '#"']
    members = [token[1:-1] if token[0] == '"' else token[1:] for token in tokens]
    if subject.is_string and not subject.is_length and all(len(each) == 1 for each in members):
        return [f"{_list_names(subject)}: {format_alphabet(''.join(members).replace(SPACE, ' '))}"]
    if any('"' in member or "\\" in member for member in members):
        return None
    is_text = any(token[0] == '"' for token in tokens) and not subject.is_length
    listed = ", ".join(f'"{each.replace(SPACE, " ")}"' if is_text else each for each in members)
    operands = (subject.names or (SUBJECT,)) if is_text else subject.operands
    return [f"{', '.join(operands)} in {{{listed}}}"]


def _translate_decimals(match: re.Match[str], subject: Subject) -> list[str] | None:
    is_limit = re.search("most|up to|more than|till", match[0])
    return [f"{_list_names(subject)}: {'up to ' * bool(is_limit)}{match[1]} decimals"]


def _translate_multiple(match: re.Match[str], subject: Subject) -> list[str] | None:
    return [f"{operand} % ({get_operands(match)[0]}) = 0" for operand in subject.operands]


def _translate_parity(match: re.Match[str], subject: Subject) -> list[str] | None:
    if subject.is_string or subject.is_sum or subject.is_length:
        return [f"{operand} % 2 = {int(match[1] == 'odd')}" for operand in subject.operands]
    return [f"{_list_names(subject)}: {match[1]}"]


def _translate_leading_zeros(_: re.Match[str], subject: Subject) -> list[str] | None:
    names = subject.names or (SUBJECT,)
    return (
        [f'{strip_indices(x) if x != SUBJECT else x}_1 != "0"' for x in names]
        if subject.is_string
        else []
    )


def _translate_same_length(_: re.Match[str], subject: Subject) -> list[str] | None:
    return [" = ".join(f"|{x}|" for x in subject.names)] if len(subject.names) > 1 else None


def _translate_nothing(_: re.Match[str], __: Subject) -> list[str] | None:
    return []


# At one position, the first pattern that matches is used.
PREDICATES = (
    Predicate(
        r"(?:with )?(?:a )?(?:precision )?(?:of )?(?:exactly |at most |up to |till "
        r"|not? more than )?"
        r"#([0-9]{1,2}) (?:(?:decimal )?(?:digits?|places?) after (?:the )?(?:decimal )?(?:point"
        r"|dot)"
        r"|decimal places?|decimals|decimal digits) ",
        _translate_decimals,
    ),
    Predicate(
        r"(?:(?:in|from|within) (?:the )?(?:range|interval) (?:of )?)?(?:between (NUM) "
        r"(?:\( [^()]*\) )?and "
        r"|(?:from|ranging from|(?<=range )) ?(NUM) (?:up )?(?:to|through|\.\.\.?) "
        r"|(?:(?<=range )|(?<=interval )|(?<=in ))\[ (NUM) [,;] )(NUM) "
        r"(?:\] |\( WORD \) )?(?:(?:[(,] )?(?:both )?(?:in|ex)clusive(?:ly)? (?:\) )?)?",
        _translate_range,
    ),
    *(Predicate(source, _make_bound(operator)) for operator, source in _BOUNDS.items()),
    Predicate(
        rf"(?:either |#1 of (?:the following )?(?:: )?)?(?:{_MEMBER} (?:, |or "
        rf"|, or )){{0,30}}{_MEMBER} (?:, )?or {_MEMBER} "
        rf"|#1 of (?:the following )?(?:WORD )?(?:: )?(?:{_MEMBER} (?:, |and |, and ))+{_MEMBER} "
        r"|(?<=of )#0 (?:s )?and #1 |(?<=only )#0 (?:s )?and #1 |(?<=from )#0 and #1 ",
        _translate_choice,
    ),
    Predicate(
        r"(?:of|with|has|have) (?:the |a )?(?:same |equal )?(?:length|size) (?:of |exactly "
        r"|equal to )?(NUM) ",
        _translate_length,
    ),
    Predicate(
        rf"(?:exactly )?(?<!base )(NUM) {BEFORE_CHARACTERS}",
        lambda match, subject: _translate_length(match, replace(subject, is_string=True)),
    ),
    Predicate(
        r"(?:is|are|be|equals?) (?:both |exactly |equal )?(?:to )?(NUM) (?!, (?:if|when) )"
        r"(?=[.,)] |and |$)",
        _translate_equality,
    ),
    Predicate(
        r"(?:of )?(?:the )?(?:same|equal) lengths? |lengths? (?:is|are) (?:the )?(?:same|equal) "
        r"(?!to )",
        _translate_same_length,
    ),
    Predicate(r"(?:strictly )?(positive|natural|nonnegative|negative|nonzero) ", _translate_sign),
    Predicate(
        r"nonempty |not (?:be )?empty ",
        lambda _, x: [f"1 <= {', '.join(x.operands)}"] if x.is_string else [],
    ),
    Predicate(
        r"(?:pairwise |mutually |all )?(?:distinct|different|unique) (?:from (?:each other"
        r"|#1 another) )?(?!from )",
        _translate_distinct,
    ),
    Predicate(
        r"(?:sorted |ordered |listed |arranged |follow )?(?:in (?:the |an? )?(?:order of )?)?"
        rf"(?:strict(?:ly)? )?({'|'.join(_ORDERS)}) (?:order )?(?!of |by )"
        r"|sorted (?!by )",
        _translate_order,
    ),
    Predicate(
        r"(?:forms? )?(?:a )?permutations? (?:of (?:the )?(?:integers |numbers |length |size )?"
        r"(?:from )?"
        r"(?:[({] )?(?:NUM |\.\.\.? |, |to |through )++(?:[)}] )?)?",
        _translate_permutation,
    ),
    Predicate(r"(?:divisible by|(?:a )?multiples? of) (NUM) ", _translate_multiple),
    Predicate(r"(odd|even) (?!if |though )", _translate_parity),
    Predicate(r"prime ", _make_attribute("prime")),
    Predicate(r"symmetric ", _make_attribute("symmetric")),
    Predicate(
        r"(?:correct|regular|balanced|valid) (?:bracket|parenthes[ei]s) (?:sequence|string) ",
        lambda _, x: [f"{_list_names(x)}: [()], balanced"],
    ),
    Predicate(
        r"(?:possibly with|(?:may|can) (?:have|contain)) leading zeroe?s? ", _translate_nothing
    ),
    Predicate(
        r"(?:without|no|not (?:have|contain|be)) (?:any |extra )?leading (?:zeroe?s?|#0) ",
        _translate_leading_zeros,
    ),
    Predicate(
        r"(?:without|no|not contain) (?:any )?(?:spaces|separators|whitespaces?) ",
        _translate_nothing,
    ),
    Predicate(ALPHABET, _translate_alphabet),
    Predicate(r"(?:real|decimal|floating point) (?:numbers?|values?) ", _make_attribute("real")),
)
