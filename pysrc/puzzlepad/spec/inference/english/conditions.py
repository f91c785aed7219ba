"""Decides which formulas of a sentence hold unconditionally, and reads choices between them."""

import re
from typing import NamedTuple

from puzzlepad.spec.inference.english.tokens import compile_phrase, remove_phrase, search_phrase
from puzzlepad.spec.inference.formulas import Formula, is_constant, strip_indices
from puzzlepad.spec.inference.readings import Fact

CONDITION = r"(?:if|when|whenever|unless|otherwise|in case|means that|or(?= §)|(?<=[0-9] )or) "
_FORMULAS = (
    r"\( (?:§[0-9]+ (?:[,;] |and |for )*)++\) |§[0-9]+ (?:(?:, )?or (?:§[0-9]+|[#\"][^ ]+) )*"
)
_EXISTENCE = (
    r"(?:no|not|exists?|there (?:is|are)|for (?:at least|at most|exactly|some|example|instance)"
    r"|figure) "
)
_APPOSITION = r"[$&][^ ]+ (?:(?:[,:(]|where|with|satisfying|such that) )*$"
_EQUATION = re.compile(r"(.+) = ([^=]+)")
_DIFFERENT_ELEMENTS = re.compile(r"([A-Za-z]+)_i != \1_j")


class FormulaReading(NamedTuple):
    facts: list[Fact]
    names: list[str]  # The names that `facts` bound.
    text: str  # The other tokens. A formula that is a clause's subject leaves its names.


def read_formulas(text: str, formulas: list[Formula]) -> FormulaReading:
    """Reads the formula tokens of `text`, which are indices into `formulas`."""
    reading = FormulaReading([], [], "")
    for index, formula in enumerate(formulas):
        if not formula.codes:  # An index range, as in "if i != j".
            text = remove_phrase(
                f"(?:if|when|for) §{index} (?:, )?(?:then )?|§{index} implies ", text
            )
    is_conditional = bool(search_phrase(CONDITION, text))

    def read_match(match: re.Match[str]) -> str:
        group = [formulas[int(index)] for index in re.findall("§([0-9]+)", match[0])]
        codes = [code for formula in group for code in formula.codes]
        is_enclosed = match[0].startswith("(")
        if "or " in match[0]:
            merged_code = _merge_alternatives(codes, match[0])
            # The first alternative alone gives valid inputs, but not all of them.
            reading.facts.extend(map(Fact, [merged_code] if merged_code else codes[:1]))
            return "" if merged_code else match[0]
        are_equations = all(map(_EQUATION.fullmatch, codes))
        if codes and not is_enclosed and are_equations and search_phrase(_EXISTENCE, text):
            return match[0]
        if codes and not is_enclosed and is_conditional:
            return "" if are_equations else match[0]
        operands = [name for formula in group if formula.codes for name in formula.operands]
        reading.facts.extend(map(Fact, codes))
        reading.names.extend(map(strip_indices, operands))
        is_apposition = is_enclosed or search_phrase(_APPOSITION, text[: match.start()][-60:])
        return "" if is_apposition else "".join(f"${name} " for name in operands)

    return reading._replace(text=compile_phrase(_FORMULAS).sub(read_match, text))


def expand_zero_equations(text: str, formulas: list[Formula]) -> str:
    """Replaces each equation such as `n = m = 0` in the tokens `text` with its values."""
    for index, formula in enumerate(formulas):
        if formula.codes and formula.codes[0].endswith(" = 0"):
            text = text.replace(f"§{index} ", "#0 " * formula.codes[0].count("="))
    return text


def _merge_alternatives(codes: list[str], text: str) -> str | None:
    """Returns one constraint for `x = 1 or x = 2`, `x = 1 or 2` or `a_i != a_j or b_i != b_j`."""
    columns = [match[1] for code in codes if (match := _DIFFERENT_ELEMENTS.fullmatch(code))]
    if len(columns) == len(codes) > 1:
        return f"({', '.join(columns)}): distinct"
    equations = [match for code in codes if (match := _EQUATION.fullmatch(code))]
    members = [match[2] for match in equations]
    members += [token.lstrip("#") for token in text.split() if token[0] in '#"']
    are_constants = all(is_constant(member) or member[0] == '"' for member in members)
    if len(equations) < len(codes) or len({match[1] for match in equations}) != 1:
        return None
    return f"{equations[0][1]} in {{{', '.join(members)}}}" if are_constants else None
