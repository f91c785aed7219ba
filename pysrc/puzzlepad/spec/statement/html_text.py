"""Converts a statement's HTML to text, with TeX for formulas and fences around code blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

MAX_DEPTH = 60  # An element that is nested deeper is merged into its parent.

_VOID_TAGS = frozenset(["br", "hr", "img", "meta", "link", "input", "col", "wbr"])
_BLOCK_TAGS = frozenset(
    {"p", "div", "ul", "ol", "li", "dl", "dt", "dd", "section", "article", "blockquote", "center"}
    | {"table", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "header", "footer"}
)
_HIDDEN_TAGS = frozenset(["head", "style", "script", "button", "svg", "nav", "select", "textarea"])
_HIDDEN_CLASSES = frozenset(["MathJax_Preview", "input-output-copier", "btn-copy", "lang-ja"])
_FORMULA_CLASSES = frozenset(["katex", "MathJax", "MathJax_CHTML", "MathJax_SVG"])
_MATHML_TEMPLATES = {
    "msup": "{0}^{{{1}}}",
    "msub": "{0}_{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "mfrac": "\\frac{{{0}}}{{{1}}}",
}
_EVIDENCE = re.compile(r"</[a-z][-a-z0-9]{0,30}>|<(?:br|p)\s?/?>", re.IGNORECASE)
# A tag has no attribute, or a first one with a value. `0<a and b>0` is therefore text.
_TAG_OR_BRACKET = re.compile(
    r"""(</?[a-z][-:a-z0-9]{0,30}(?:\s+[-:\w]+=(?:[^<>"]|"[^"]{0,20000}+")*+)?\s*/?>)"""
    r"|<!(?:--[^<>]*+|doctype[^<>]*+)>|(<)",
    re.IGNORECASE,
)


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list[_Element | str] = field(default_factory=list)

    def has_class(self, names: frozenset[str] | set[str]) -> bool:
        return not names.isdisjoint((self.attributes.get("class") or "").split())

    def walk_tree(self) -> Iterator[_Element]:
        yield self
        for child in self.children:
            if isinstance(child, _Element):
                yield from child.walk_tree()

    def get_text(self) -> str:
        return "".join(each if isinstance(each, str) else each.get_text() for each in self.children)


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open_elements = [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") and self.open_elements[-1].tag == tag:
            self.open_elements.pop()
        element = _Element(tag, dict(attrs))
        self.open_elements[-1].children.append(element)
        if tag not in _VOID_TAGS and len(self.open_elements) < MAX_DEPTH:
            self.open_elements.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open_elements) - 1, 0, -1):
            if self.open_elements[depth].tag == tag:
                del self.open_elements[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open_elements[-1].children.append(data)


def convert_html(text: str) -> str:
    """Returns `text` unchanged if it has no HTML. Markdown around the HTML is kept."""
    if not _EVIDENCE.search(text):
        return text
    builder = _TreeBuilder()
    builder.feed(_TAG_OR_BRACKET.sub(lambda m: m[1] or ("&lt;" if m[2] else ""), text))
    builder.close()
    return _render_children(builder.open_elements[0], is_flowing=False)


def _render_children(element: _Element, *, is_flowing: bool) -> str:
    """If `is_flowing`, a line break in the source is a space."""
    parts: list[str] = []
    for child in element.children:
        if isinstance(child, str):
            parts.append(re.sub(r"\s+", " ", child) if is_flowing else child)
        elif child.tag == "script" and "math/tex" in (child.attributes.get("type") or ""):
            if parts and parts[-1].endswith("$"):  # MathJax 2 puts the source after its rendering.
                parts.pop()
            parts.append(f"${child.get_text().replace('&lt;', '<')}$")
        else:
            parts.append(_render_element(child, is_flowing=is_flowing))
    return "".join(parts)


def _render_element(element: _Element, *, is_flowing: bool) -> str:
    tag = element.tag
    if tag in _HIDDEN_TAGS or element.has_class(_HIDDEN_CLASSES):
        return ""
    if tag in ("math", "mjx-container") or element.has_class(_FORMULA_CLASSES):
        return f"${_extract_formula(element)}$"
    if tag == "br":
        return "\n"
    if tag == "pre":
        return f"\n\n```\n{_render_code_block(element).strip(chr(10))}\n```\n\n"
    inner = _render_children(element, is_flowing=is_flowing or tag in ("p", "li"))
    if tag in ("sup", "sub") and inner.strip():
        return f"{'^' if tag == 'sup' else '_'}{{{inner.strip()}}}"
    is_code = tag in ("code", "tt") or element.has_class({"tex-font-style-tt"})
    if is_code and inner.strip():
        return f"`{inner}`"
    if re.fullmatch("h[1-6]", tag):
        return f"\n\n# {' '.join(inner.split())}\n\n"
    return f"\n\n{inner}\n\n" if tag in _BLOCK_TAGS else inner


def _render_code_block(element: _Element) -> str:
    parts = []
    for child in element.children:
        if isinstance(child, str):
            parts.append(child)
        elif child.tag in ("div", "li"):  # Codeforces has one element for each line of a sample.
            parts.append(_render_code_block(child).rstrip("\n") + "\n")
        elif child.tag in ("code", "ol"):
            parts.append(_render_code_block(child))
        else:
            parts.append(_render_element(child, is_flowing=False))
    return "".join(parts)


def _extract_formula(element: _Element) -> str:
    """Returns the TeX source of a rendered formula, or else converts its MathML."""
    descendants = list(element.walk_tree())
    for each in descendants:
        if each.tag == "annotation" or each.has_class({"mjx-copytext"}):
            source = " ".join(each.get_text().split()).strip("$")
            return source.removeprefix("\\(").removesuffix("\\)")
    return _convert_mathml(next((each for each in descendants if each.tag == "math"), element))


def _convert_mathml(node: _Element | str) -> str:
    if isinstance(node, str):
        return node.strip()
    parts = list(filter(None, map(_convert_mathml, node.children)))
    if template := _MATHML_TEMPLATES.get(node.tag):
        return template.format(*parts, "", "", "")
    return f" {''.join(parts)} " if node.tag == "mtext" else "".join(parts)
