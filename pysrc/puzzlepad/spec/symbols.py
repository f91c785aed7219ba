"""Rewrites TeX commands and Unicode operators in the spec's notation."""

import re

MAX_BRACE_DEPTH = 6

_NAMES_BY_REPLACEMENT = {
    " <= ": "le leq leqq leqslant ≤ ≦ ⩽",
    " >= ": "ge geq geqq geqslant ≥ ≧ ⩾",
    " != ": "ne neq ≠",
    " < ": "lt",
    " > ": "gt",
    "*": "times cdot ast × · ⋅ ∙ ∗",
    " ... ": "ldots cdots dots dotsc dotsb … ⋯",
    ":": "vdots ⋮ colon",
    " in ": "in ∈",
    " sum": "sum Sigma ∑ Σ",
    "|": "vert lvert rvert mid ∣",
    " mod ": "bmod pmod mod",
    "~": "sim ∼",
    "l": "ell ℓ",
    " -> ": "to rightarrow →",
    " - ": "textemdash",
    "±": "pm",
    "\\{": "lbrace",
    "\\}": "rbrace",
    " ": "quad qquad hspace item ddots",
    "": "left right big Big bigl bigr displaystyle limits rm bf it sl tt mathrm mathbf mathit"
    " mathsf mathcal boldsymbol operatorname textit textbf textrm emph underline text mbox relax",
}
_REPLACEMENTS = {
    name: replacement
    for replacement, names in _NAMES_BY_REPLACEMENT.items()
    for name in names.split()
}
_SYMBOL = re.compile(rf"\\([A-Za-z]+)|([{''.join(x for x in _REPLACEMENTS if not x.isascii())}])")
_TEXT_GROUP = re.compile(r"\\(?:(?:text|math)[a-z]{0,3}|mbox|emph|operatorname|rm) ?\{([^{}]*+)\}")
_FRACTION = re.compile(r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*+\})*+)\} ?\{((?:[^{}]|\{[^{}]*+\})*+)\}")


def replace_symbols(text: str) -> str:
    """An unknown command is left as it is."""
    text = _TEXT_GROUP.sub(r"\1", text)
    for _ in range(MAX_BRACE_DEPTH):
        text = _FRACTION.sub(lambda m: f"{_add_parentheses(m[1])}/{_add_parentheses(m[2])}", text)
    return _SYMBOL.sub(lambda m: _REPLACEMENTS.get(m[1] or m[2], m[0]), text)


def _add_parentheses(operand: str) -> str:
    return operand if operand.strip().isalnum() else f"({operand})"
