"""Turns a spec's generated inputs into test cases."""

from collections.abc import Iterator

from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import Candidate, HelperProgramError, TestCase
from puzzlepad.engine.scheduler import Work
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.model import InputSpec
from puzzlepad.stress.generation.invocation import Provenance
from puzzlepad.stress.spec_loading import attribute_errors


def generate_spec_cases(name: str, spec: InputSpec, seed: int) -> Iterator[Candidate]:
    """If the spec `name` cannot generate an input, the last candidate raises that error."""
    source, provenance = Message("stress.source", name=name), Provenance(is_from_spec=True)
    try:
        with attribute_errors(name):
            for generated in InputGenerator(spec).list_inputs(seed):
                yield TestCase(generated.text, source, provenance)
    except HelperProgramError as error:
        yield _raise_error(error)


def _raise_error(error: HelperProgramError) -> Work[TestCase]:
    yield from ()
    raise error
