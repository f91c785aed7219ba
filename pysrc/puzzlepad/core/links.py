"""Writes the permalinks that the page opens.

A link is `<site>/[ko/]<puzzle>/#v1.<payload>`. The payload is UTF-8 JSON in a zlib stream, whose
checksum exposes damage, as base64url with no padding.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import LANGUAGES, Message

MAX_UNPACKED_BYTES = 20 * 2**20
CHAT_LIMIT_CHARS = 2_000
STRESS_PAGE = "stress"  # The stress page's directory in the site, and its name in a link.


def build_page_url(site: str, puzzle: str, lang: str = "en") -> str:
    """Returns the URL of the page of `puzzle`, where `site` is the URL of the site's index."""
    error = InputError(Message("links.bad_site", site=site))
    try:
        scheme, host, path, *_ = urlsplit(site.strip())
    except ValueError:
        raise error from None
    if scheme not in ("http", "https") or not host or " " in host or not site.strip().isprintable():
        raise error
    root = quote(path.removesuffix("/index.html").rstrip("/"), safe="/%:@+,=")
    # The Korean index is as likely to be copied from the address bar as the English one.
    if root.rpartition("/")[2] in LANGUAGES[1:]:
        root, _, lang = root.rpartition("/")
    language_path = "" if lang == LANGUAGES[0] else f"/{lang}"
    return f"{scheme}://{host}{root}{language_path}/{puzzle}/"


def build_permalink(
    page: str,
    puzzle: str,
    text: str,
    output: str | None = None,
    rule: str | None = None,
    *,
    code: str | None = None,
    language: str | None = None,
) -> str:
    """Links to `page` with the input `text`.

    The page replays `output`, if given, from its first fault.
    """
    fields = {"puzzle": puzzle, "input": text, "output": output, "rule": rule}
    fields |= {"code": code, "language": language}
    return encode_link(page, fields)


def encode_link(page: str, fields: Mapping[str, object]) -> str:
    """Returns the URL `page` with a fragment that holds the `fields` whose values are not None."""
    state = {name: value for name, value in fields.items() if value is not None}
    data = json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(Message("links.too_large", megabytes=MAX_UNPACKED_BYTES >> 20))
    payload = urlsafe_b64encode(zlib.compress(data)).rstrip(b"=").decode()
    return f"{page}#v1.{payload}"


def list_link_warnings(link: str) -> list[Message]:
    if len(link) <= CHAT_LIMIT_CHARS:
        return []
    return [Message("links.long", length=len(link), limit=CHAT_LIMIT_CHARS)]
