"""The JSON object that the Competitive Companion browser extension sends for one problem."""

from typing import NamedTuple

from puzzlepad.stress.package.json_fields import JsonObject, parse_json_object
from puzzlepad.stress.package.layout import MAX_TOTAL_TEST_BYTES, check_limits
from puzzlepad.stress.package.loader import normalize_input
from puzzlepad.stress.package.settings import ProblemSettings

MAX_NAME_LENGTH = 200


class Sample(NamedTuple):
    number: int  # Its 1-based index in the source's list, which may have blank entries.
    text: str
    answer: str | None


class CompanionTask(NamedTuple):
    settings: ProblemSettings
    samples: list[Sample]
    is_interactive: bool
    file_names: list[str]  # The files, or patterns of files, that replace the standard streams.
    batch_id: str
    batch_size: int  # The number of problems that were sent together.


def parse_task(text: str) -> CompanionTask:
    """Raises InputError with the line or the field at fault."""
    fields = parse_json_object(text)
    streams = map(fields.get_object, ("input", "output"))
    names = [stream.get_string("fileName") or stream.get_string("pattern") for stream in streams]
    batch = fields.get_object("batch")
    return CompanionTask(
        read_settings(fields),
        read_samples(fields),
        fields.get_boolean("interactive"),
        list(map(_format_name, filter(None, names))),
        batch.get_string("id"),
        int(batch.get_number("size", allows_zero=True) or 1),
    )


def read_settings(fields: JsonObject) -> ProblemSettings:
    """A limit that the extension could not parse is 0 or null, and is then absent."""
    milliseconds = fields.get_number("timeLimit", allows_zero=True)
    return ProblemSettings(
        name=_format_name(fields.get_string("name", is_required=True)),
        url=fields.get_string("url"),
        time_limit=milliseconds / 1000 if milliseconds else None,
        memory_limit=fields.get_number("memoryLimit", allows_zero=True) or None,
    )


def read_samples(fields: JsonObject) -> list[Sample]:
    """A blank output means that the answer is unknown. A test with neither text is omitted."""
    tests = fields.get_objects("tests")
    check_limits(0, [()] * len(tests), MAX_TOTAL_TEST_BYTES)
    samples = []
    for number, test in enumerate(tests, 1):
        text, answer = (normalize_input(test.get_string(key)) for key in ("input", "output"))
        if text.strip() or answer.strip():
            samples.append(Sample(number, text, answer if answer.strip() else None))
    return samples


def _format_name(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME_LENGTH]
