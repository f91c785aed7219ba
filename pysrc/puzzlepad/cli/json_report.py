"""Writes the one object that `--json` puts on stdout. docs/command-line.md lists its fields."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from puzzlepad.cli.streams import write_stdout
from puzzlepad.core.messages import Message

if TYPE_CHECKING:
    from puzzlepad.engine.cases import TestResult

JsonFields = dict[str, object]


def write_json(fields: JsonFields) -> None:
    """The text is ASCII, so that it is valid in any encoding of stdout."""
    write_stdout(json.dumps({"verdict": None, "input": None, "message": "", **fields}) + "\n")


def join_messages(messages: Iterable[Message], lang: str) -> str:
    return "\n".join(message.render(lang) for message in messages)


def serialize_usage(result: "TestResult | None") -> JsonFields:
    """Returns the time and memory of the solution's run. Each is None if it was not measured."""
    memory_bytes = result.run.memory_bytes if result else None
    return {
        "seconds": round(result.run.seconds, 4) if result else None,
        "memory": None if memory_bytes is None else round(memory_bytes / 2**20, 1),
    }


def serialize_failure(failure: "TestResult", messages: Iterable[Message], lang: str) -> JsonFields:
    doubts = [doubt.render(lang) for doubt in failure.doubts]
    return {
        "verdict": failure.verdict_code,
        "input": failure.text,
        "message": join_messages(messages, lang),
        "expected": failure.expected,
        "output": failure.run.stdout,
        "stderr": failure.run.stderr,
        **serialize_usage(failure),
        **({"doubts": doubts} if failure.verdict_code == "DIFFERS" else {}),
    }
