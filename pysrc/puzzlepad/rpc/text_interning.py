"""Sends a long text to the page once, however many requests and steps contain it.

A request is listed in every step until it has run, and one input goes to several programs. Copying
megabytes out of Python each time would take far longer than the runs.
"""

from itertools import count
from typing import Any

MIN_INTERNED_LENGTH = 1_000


class TextInterner:
    """Caches the texts that the previous step referred to, as the page does."""

    def __init__(self) -> None:
        self._new_ids = count()
        self._ids_by_text: dict[str, int] = {}

    def intern_step(self, step: dict[str, Any]) -> dict[str, Any]:
        """Replaces each long text in `step` with an id, and adds the uncached ones as `texts`."""
        cached_ids = self._ids_by_text
        ids: dict[str, int] = {}

        def intern_text(text: str) -> str | int:
            if len(text) < MIN_INTERNED_LENGTH:
                return text
            if text not in ids:
                ids[text] = cached_ids[text] if text in cached_ids else next(self._new_ids)
            return ids[text]

        for request in step["requests"]:
            request["stdin"] = intern_text(request["stdin"])
            request["files"] = [(name, intern_text(text)) for name, text in request["files"]]
        self._ids_by_text = ids
        return step | {"texts": {id_: text for text, id_ in ids.items() if text not in cached_ids}}
