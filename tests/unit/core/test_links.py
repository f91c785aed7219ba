import re

import pytest

from puzzlepad import InputError
from puzzlepad.core import links
from tests.support.links import decode_link

PAGE = "https://example.org/quartets/"


@pytest.mark.parametrize(
    ("site", "lang", "page"),
    [
        ("https://example.org", "en", PAGE),
        ("https://example.org/", "ko", "https://example.org/ko/quartets/"),
        ("https://example.org/index.html?from=chat#top", "en", PAGE),
        ("http://localhost:8000/a/b//", "en", "http://localhost:8000/a/b/quartets/"),
        ("https://example.org/pad/ko/", "ko", "https://example.org/pad/ko/quartets/"),
        ("https://example.org/our class", "en", "https://example.org/our%20class/quartets/"),
        ("https://example.org/~a%20b", "en", "https://example.org/~a%20b/quartets/"),
    ],
)
def test_page_url_is_built_from_the_site_url(site, lang, page):
    assert links.build_page_url(site, "quartets", lang) == page


@pytest.mark.parametrize(
    "site",
    ["", "example.org", "localhost:8000", "file:///dist", "https://", "http://[", "http://a b"],
)
def test_invalid_site_url_is_rejected(site):
    with pytest.raises(InputError, match="site's address"):
        links.build_page_url(site, "quartets")


@pytest.mark.parametrize("padding", range(4))
def test_link_encodes_any_text_as_base64url(padding):
    text = '예제 입력 🂡 "1"\r\n' + "xyz"[:padding]
    link = links.build_permalink(PAGE, "quartets", text)
    assert re.fullmatch(r"[A-Za-z0-9_-]+", link.removeprefix(f"{PAGE}#v1."))
    assert decode_link(link) == (PAGE, {"puzzle": "quartets", "input": text})


def test_empty_output_is_included():
    assert decode_link(links.build_permalink(PAGE, "quartets", "1", ""))[1]["output"] == ""


def test_oversized_link_is_rejected():
    with pytest.raises(InputError, match="20 MB"):
        links.build_permalink(PAGE, "quartets", "1", "\n" * (links.MAX_UNPACKED_BYTES // 2))


def test_only_a_long_link_gets_a_warning():
    assert links.list_link_warnings("x" * 2_000) == []
    assert "2,001" in links.list_link_warnings("x" * 2_001)[0].render()
