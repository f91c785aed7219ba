"""Measures, pads and truncates text in terminal columns."""

from unicodedata import category, east_asian_width, normalize


def get_display_width(text: str) -> int:
    """Counts a wide character, such as a Hangul syllable, as two columns, and an accent as none."""
    # macOS may decompose the syllables of a file name, which a terminal composes again.
    return sum(
        2 if east_asian_width(character) in "WF" else 1
        for character in normalize("NFC", text)
        if category(character) not in ("Mn", "Me")
    )


def pad_text(text: str, width: int, *, is_right_aligned: bool = False) -> str:
    padding = " " * (width - get_display_width(text))
    return padding + text if is_right_aligned else text + padding


def truncate_text(text: str, width: int, *, keep_end: bool = False) -> str:
    """Returns `text` within `width` columns, with an ellipsis in place of the omitted part."""
    if get_display_width(text) <= width:
        return text
    while text and get_display_width(text) >= width:
        text = text[1:] if keep_end else text[:-1]
    return f"…{text}" if keep_end else f"{text}…"
