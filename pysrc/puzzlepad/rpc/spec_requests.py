"""The requests of the spec's editor. None of them evaluates an `assert` line."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.rpc.serialization import Json
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.samples.suggestions import suggest_constraints
from puzzlepad.spec.model import InputSpec, Values
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input

MAX_PREVIEW_LINE_COUNT = 8
MAX_PREVIEW_LINE_CHARS = 60


def preview_spec(text: str, samples: Mapping[str, str]) -> Json:
    """Returns the errors, the doubts and a few inputs of the spec `text`. `samples` is by path."""
    try:
        spec = parse_spec(text)
    except InputError as error:
        errors = [_serialize_error(error)]
        return {"errors": errors, "doubts": [], "inputs": [], "hasAssertions": False}
    errors, inputs = list(_list_sample_errors(spec, samples)), []
    try:
        inputs = list(dict.fromkeys(map(_shorten_input, InputGenerator(spec).list_previews())))
    except InputError as error:
        errors.insert(0, _serialize_error(error))
    return {
        "errors": errors,
        "doubts": list(map(vars, spec.doubts)),
        "inputs": inputs,
        "hasAssertions": bool(spec.assertions),
    }


def list_suggested_constraints(
    text: str, samples: Mapping[str, str], input_text: str
) -> list[Json]:
    """Returns lines for the spec `text` that `samples` satisfy, and that `input_text` breaks."""
    spec = parse_spec(text)
    sample_values = list(_read_samples(spec, samples.values()))
    guesses = suggest_constraints(spec, sample_values, read_input(spec, input_text))
    return [{"code": guess.code, "reason": guess.reason} for guess in guesses]


def _read_samples(spec: InputSpec, samples: Iterable[str]) -> Iterator[Values]:
    """Skips a sample that does not have the layout of `spec`."""
    for sample in samples:
        with suppress(InputError):
            yield read_input(spec, sample)


def _list_sample_errors(spec: InputSpec, samples: Mapping[str, str]) -> Iterator[Json]:
    """Yields the first error at each line of `spec`."""
    reported_lines = set()
    for name, sample in samples.items():
        try:
            validate_input(spec, sample)
        except InputError as error:
            spec_line = error.message.args.get("spec_line")
            if spec_line not in reported_lines:
                reported_lines.add(spec_line)
                message = Message("bridge.sample_breaks_spec", name=name, cause=error.message)
                yield {"line": spec_line, "text": message}


def _shorten_input(text: str) -> str:
    lines = text.rstrip("\n").split("\n", MAX_PREVIEW_LINE_COUNT)
    if len(lines) > MAX_PREVIEW_LINE_COUNT:
        lines[-1] = "…"
    return "\n".join(
        line[:MAX_PREVIEW_LINE_CHARS] + "…" * (len(line) > MAX_PREVIEW_LINE_CHARS) for line in lines
    )


def _serialize_error(error: InputError) -> Json:
    return {"line": error.line, "text": error.message}
