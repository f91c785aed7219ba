"""The programs that the page must build for a job. site/backend/rpc.ts documents the fields."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES


class ProgramPlan(TypedDict):
    name: str
    path: str | None
    language: str
    interpreterGroup: str
    variants: list[dict[str, object]]
    maxOutputBytes: int
    fallback: str | None


def make_program_plan(
    name: str,
    language: str,
    variants: Sequence[tuple[str, Mapping[str, str]]],
    *,
    interpreter_group: str,
    path: str | None = None,
    max_output_bytes: int = MAX_OUTPUT_BYTES,
) -> ProgramPlan:
    """Each of `variants` is a source and its headers. All but the last have a hook."""
    return {
        "name": name,
        "path": path,
        "language": language,
        "interpreterGroup": interpreter_group,
        "variants": [
            {"text": text, "headers": headers, "hooksHeaders": number < len(variants)}
            for number, (text, headers) in enumerate(variants, 1)
        ],
        "maxOutputBytes": max_output_bytes,
        "fallback": None,
    }
