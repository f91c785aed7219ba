"""SVG for the write-ups' figures, which the build draws. Colours are the variables of theme.css."""

from html import escape


class Svg(str):
    """Markup, as opposed to text that must be escaped."""

    __slots__ = ()


def render_element(tag: str, *children: str, **attributes: object) -> Svg:
    """An underscore in an attribute's name stands for a hyphen, as in `stroke_width`."""
    attribute_markup = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(_format_attribute(value))}"'
        for name, value in attributes.items()
    )
    child_markup = "".join(child if isinstance(child, Svg) else escape(child) for child in children)
    return Svg(f"<{tag}{attribute_markup}>{child_markup}</{tag}>")


def render_label(text: object, x: float, y: float, **style: object) -> Svg:
    """Renders `text` centred on (`x`, `y`), unless `style` sets `text_anchor`."""
    centred = {"text_anchor": "middle", "dominant_baseline": "central"}
    return render_element("text", str(text), x=x, y=y, **{**centred, **style})


def render_svg(width: int, height: int, *children: str) -> Svg:
    """Renders the root element, `width` by `height` pixels. It scales down on a narrow screen."""
    return render_element(
        "svg", *children, viewBox=f"0 0 {width} {height}", width=width, height=height
    )


def _format_attribute(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
