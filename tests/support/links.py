"""Encodes and decodes links from docs/formats.md alone, independently of the product's code."""

import base64
import json
import zlib
from pathlib import Path


def load_released_links(required_key):
    """Returns the released links that have `required_key`. Never edit a link in the fixture."""
    links = json.loads((Path(__file__).parents[1] / "fixtures/released_links.json").read_bytes())
    return [link for link in links if required_key in link]


def encode_fragment(**fields):
    compressed = zlib.compress(json.dumps({"puzzle": "quartets", **fields}).encode())
    return "#v1." + base64.urlsafe_b64encode(compressed).decode().rstrip("=")


def decode_link(link):
    """Returns the page's URL and the payload of `link`."""
    page, payload = link.strip().split("#v1.")
    compressed = base64.b64decode(payload + "=" * (-len(payload) % 4), altchars="-_", validate=True)
    return page, json.loads(zlib.decompress(compressed).decode())
