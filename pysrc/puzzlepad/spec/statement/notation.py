"""Rewrites TeX, Unicode and Markdown in one line of a statement as the spec's notation."""

import re
import unicodedata

from puzzlepad.core.normalization import normalize_characters
from puzzlepad.spec.symbols import replace_symbols

_MATH = re.compile(r"\${1,6}+([^$]{1,1000}+)\${1,6}|\\[(\[](.{1,1000}?)\\[)\]]")
_CODE_COMMAND = re.compile(r"\\(?:texttt|mathtt|tt|t) ?\{([^{}]*+)\}|\{\\tt ([^{}]*+)\}")
_SCRIPT = re.compile(r"(?<=\S) ?([_^]) ?\{([^{}]*+)\}")
_COMPARISON = re.compile(r"(?<=[\w)\]}|*!]) *(<=|>=|!=|<|>) *(?=[-+\w(|])")
_GROUPED_NUMBER = re.compile(
    r"(?<![\d.,_^{\[])(?<!\(\b)\d{1,3}(?:[,']\d{3})+(?!\d)|(?<![\d,_^])(?<!\d\.)\d{1,3}(?:,000)+(?!\d)"
    r"|(?<![\d._^])\d{1,3}(?:,? \d{3})*,? 000(?!\d)|(?<=[<=>] )-?\d{1,3}(?: \d{3})+(?!\d)",
)
_SCRIPT_CHARACTERS = re.compile("([⁰¹²³⁴-⁹⁻ⁿ]+)|([₀-₉₊₋ᵢⱼₖₙₘ]+)")
_STYLED_CHARACTER = re.compile(
    "[\U0001d400-\U0001d7ffℎ\u00a0\u2000-\u200a\u202f\u3000\ufb00-\ufb06]"
)


def normalize_unicode(text: str) -> str:
    """Replaces math italics, ligatures, special spaces, look-alikes and script characters."""
    text = _SCRIPT_CHARACTERS.sub(
        lambda m: f"{'^' if m[1] else '_'}{{{unicodedata.normalize('NFKC', m[0])}}}", text
    )
    text = _STYLED_CHARACTER.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return normalize_characters(unicodedata.normalize("NFC", text).replace("—", " - "))


def normalize_notation(line: str, *, is_preformatted: bool = False) -> str:
    text = line if is_preformatted else _remove_markdown(line)
    text = _MATH.sub(lambda match: _convert_spacing(match[1] or match[2]), text)
    text = _CODE_COMMAND.sub(lambda match: f"`{match[1] or match[2] or ''}`", text)
    text = re.sub(r"\\(?:color|hspace|label|begin|end)\{[^{}]*+\}", "", text)
    text = re.sub(r"\\(?=[A-Za-z])", " ", replace_symbols(text))
    text = re.sub(r"\\[,;:! \\]", " ", text.replace("{,}", ",").replace("\\not=", "!="))
    text = re.sub(r"\\([{}#%&_$|])", r"\1", _SCRIPT.sub(_format_script, text))
    text = re.sub(
        r"(?<![.'\"`])(?:\.{4,9}|\. ?\. ?\.|(?<=[ ,])\.\.(?=[ ,])|\*\*\*)(?![.'\"`])", " ... ", text
    )
    text = _COMPARISON.sub(r" \1 ", " ".join(text.replace("< =", "<=").split()))
    text = re.sub(r"(?<=\d) ?[*xX] ?(?=10\^)", "*", text)
    text = re.sub(r"(?<=[\w)]) ?\* (?=[\w(])|(?<=[\w)]) \*(?=[\w(])", "*", text)
    text = re.sub(r"(?<=\() | (?=[,)])", "", text)
    text = re.sub(r"(?<=[(,;=<]-) (?=\d)|(?<=[,;=<] -) (?=\d)", "", text)
    if is_preformatted:
        return text
    return _GROUPED_NUMBER.sub(lambda match: re.sub("[,' ]", "", match[0]), text)


def _remove_markdown(line: str) -> str:
    text = re.sub(r"^\s*(?:[-*+•>]|\d{1,2}[.)])\s+(?![<=≤])", "", line)
    text = re.sub(r"!?\[([^\[\]]*+)\]\((?:https?:|\.{0,2}/)[^()\s]*+\)", r"\1", text)
    text = re.sub(r"(?<![\w*])\*\*([^*]++)\*\*", r"\1", text)
    # Code spans mark literal text, but some statements use them for formulas too.
    return re.sub(r"`([^`]*+)`", lambda m: m[1] if re.search(r"\w ?[<≤_^]", m[1]) else m[0], text)


def _convert_spacing(formula: str) -> str:
    """Removes what TeX does not print as the source shows it."""
    text = re.sub(r"(?<=\d) *(?:\\[,;! ]|\\thinspace|~|\{,\}) *(?=\d{3})", "", formula.strip())
    text = re.sub(r"(?<![_^}\\A-Za-z])\{([-\w]++)\}", r"\1", text)
    return re.sub(r"(?<=[\w}]) ?_ (?=[\w{])", "_", text).replace("~", " ")


def _format_script(match: re.Match[str]) -> str:
    """Keeps braces only around a compound subscript, and parenthesizes a compound exponent."""
    marker, script = match[1], "".join(match[2].split())
    if script in ("st", "nd", "rd", "th"):
        return f"-{script}" if script == "th" else script
    is_followed = (
        match.string[match.end() :][:1].isascii() and match.string[match.end() :][:1].isalnum()
    )
    if marker == "_" and script == "ij":
        return "_{i,j}"
    if (script.isalpha() or script.isdigit()) and not is_followed:
        return marker + script
    return f"^({script})" if marker == "^" else f"_{{{script}}}"
