"""A mutated spec, input or statement gives a result or an InputError, and nothing else."""

from random import Random

import pytest

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.infer import infer_spec
from puzzlepad.spec.statement.parser import parse_statement
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input
from puzzlepad.spec.writer import write_input
from puzzlepad.stress.visualization import visualize_input
from tests.support.fuzzing import SCALE, mutate_text
from tests.unit.spec import test_statement
from tests.unit.spec.generation.random_specs import write_random_specs
from tests.unit.spec.test_validation import EXAMPLES

STATEMENTS = [
    test_statement.MARKDOWN,
    test_statement.HTML,
    test_statement.LATEX,
    test_statement.MATHJAX_COPY,
    test_statement.KATEX_COPY,
]


def test_mutated_specs_and_inputs():
    rng = Random(SCALE)
    valid_count = 0
    for _ in range(1500 * SCALE):
        spec_text, valid_inputs, invalid_inputs = rng.choice(EXAMPLES)
        texts = [text.replace("/", "\n") for text in valid_inputs + invalid_inputs]
        try:
            spec = parse_spec(mutate_text(rng, [spec_text] * 20 + [rng.choice(EXAMPLES)[0]]))
        except InputError as error:
            assert error.line and error.render("ko")  # noqa: PT017, PT018
            continue
        for text in [*texts, mutate_text(rng, texts)]:
            try:
                values = validate_input(spec, text)
            except InputError as error:
                assert error.render("ko")  # noqa: PT017
                continue
            assert write_input(spec, values).split() == text.split()
            valid_count += 1
    assert valid_count > 100


def test_mutated_statements():
    rng = Random(SCALE)
    statements = [parse_statement(mutate_text(rng, STATEMENTS)) for _ in range(200 * SCALE)]
    assert sum(bool(statement.samples) for statement in statements) > 100 * SCALE


def check_generated_inputs(spec_text, seed):
    """Returns whether `spec_text` is usable. If so, no later call may raise even an InputError."""
    try:
        spec = parse_spec(spec_text)
        generator = InputGenerator(spec)
    except InputError as error:
        assert error.line and error.render("ko")  # noqa: PT017, PT018
        return False
    for text in [*generator.list_previews(), generator.generate_input(seed, 5)]:
        validate_input(spec, text)
    picture = visualize_input(text, spec_text)
    assert picture["guess"] in (None, *picture["figures"])
    return True


def test_mutated_statements_give_specs_that_accept_their_samples():
    rng = Random(SCALE)
    usable_count = 0
    for seed in range(30 * SCALE):
        statement = parse_statement(mutate_text(rng, STATEMENTS))
        samples = [rng.choice((x.text, mutate_text(rng, [x.text]))) for x in statement.samples]
        try:
            spec_text = infer_spec(samples, statement)
        except InputError:
            continue
        for sample in filter(str.strip, samples):
            validate_input(parse_spec(spec_text), sample)
        usable_count += check_generated_inputs(spec_text, seed)
    assert usable_count > 15 * SCALE


def test_mutated_specs_give_valid_inputs():
    rng = Random(SCALE)
    texts = (mutate_text(rng, write_random_specs(rng, 20)) for _ in range(200 * SCALE))
    assert sum(check_generated_inputs(text, seed) for seed, text in enumerate(texts)) > 10 * SCALE


@pytest.mark.parametrize(
    "spec_text",
    [
        "A B\n1 <= A, B <= 10^3000\nA*A*A = 2*B*B*B",
        "A_1 ... A_100000\n1 <= A <= 10^9\n" + "\n".join(f"A % {k} != 1" for k in range(7, 300)),
    ],
    ids=["bisection of long numbers", "many conditions on a long array"],
)
def test_costly_spec_is_refused_within_the_operation_budget(spec_text, monkeypatch):
    monkeypatch.setattr("puzzlepad.spec.generation.generator.MAX_STARTUP_OPERATIONS", 200_000)
    with pytest.raises(InputError, match="too long to generate"):
        InputGenerator(parse_spec(spec_text))
