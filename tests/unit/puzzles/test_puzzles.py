"""The contract that every puzzle in the registry must meet."""

import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlepad
from puzzlepad import InputError
from puzzlepad.core.messages import LANGUAGES
from puzzlepad.puzzles.registry import list_puzzles
from puzzlepad.rpc import dispatcher
from tests.support.pyodide import send_requests_to_pyodide

pytestmark = pytest.mark.parametrize("puzzle", list_puzzles(), ids=lambda puzzle: puzzle.name)

TOKENS = st.sampled_from(
    ["", "0", "1", "2", "-1", "9" * 5000, "no", "yes", "R", "W", "\ud800", "\0", "²"]
)
CORRUPTIONS = st.lists(
    st.tuples(st.integers(0, 99), TOKENS | st.text(max_size=3)), min_size=1, max_size=3
)


def generate_inputs(puzzle, sizes):
    yield from map(puzzle.read_example, puzzle.examples)
    for shape in puzzle.shapes:
        for size in sizes:
            yield puzzlepad.generate(puzzle.name, shape, size, seed=size)


def encode_request(puzzle, call, lang="en", **arguments):
    return json.dumps({"call": call, "puzzle": puzzle.name, "lang": lang, **arguments})


def corrupt_tokens(text, corruptions):
    tokens = text.split()
    for index, token in corruptions:
        tokens[index % len(tokens)] = token
    return " ".join(tokens)


def test_puzzle_has_five_distinct_examples(puzzle):
    assert len(set(map(puzzle.read_example, puzzle.examples))) >= 5


def test_checker_accepts_the_solver_output(puzzle):
    for text in generate_inputs(puzzle, [1, 2, 5, 20, puzzle.contest_size]):
        answer = puzzlepad.solve(puzzle.name, text)
        assert puzzlepad.check(puzzle.name, text, answer).accepted
        assert puzzlepad.check(puzzle.name, text, " \r\n".join(answer.split())).accepted
        assert not puzzlepad.check(puzzle.name, text, f"{answer} {answer}").accepted


def test_generated_inputs_are_valid_and_have_the_requested_size(puzzle):
    for shape in puzzle.shapes:
        for size in (1, 2, 3, 9, 30, puzzle.contest_size):
            text = puzzlepad.generate(puzzle.name, shape, size, seed=1)
            assert text == puzzlepad.generate(puzzle.name, shape, size, seed=1)
            assert text.count("\n") == size + 1, shape
            assert puzzle.write(puzzle.parse(text)) == text
            assert puzzlepad.notes(puzzle.name, text) == []


def test_shrunk_inputs_are_valid(puzzle):
    for text in generate_inputs(puzzle, [8]):
        if not puzzlepad.notes(puzzle.name, text):
            for smaller in map(puzzle.write, islice(puzzle.shrink(puzzle.parse(text)), 30)):
                assert smaller != text
                assert smaller.count("\n") <= text.count("\n")
                assert puzzlepad.notes(puzzle.name, smaller) == []


def test_contest_limit_gives_a_note_and_max_size_an_error(puzzle):
    text = puzzlepad.generate(puzzle.name, size=puzzle.max_size)
    assert puzzlepad.solve(puzzle.name, text)
    assert puzzlepad.notes(puzzle.name, text)
    with pytest.raises(InputError, match=f"{puzzle.max_size:,}"):
        puzzlepad.solve(
            puzzle.name, text.replace(str(puzzle.max_size), str(puzzle.max_size + 1), 1)
        )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_explanations_render_and_open_at_one_of_their_steps(puzzle, lang):
    for text in generate_inputs(puzzle, [1, 12]):
        output = puzzlepad.solve(puzzle.name, text)
        reply = dispatcher.handle_request(
            encode_request(puzzle, "explain", lang, text=text, output=output, options={})
        )
        explanation = json.loads(reply)["result"]
        assert explanation["figure"]
        assert 0 <= explanation["opens_at"] < len(explanation["captions"])
        assert all([explanation["headline"], *explanation["captions"]])
        assert puzzlepad.explain(puzzle.name, text, lang).strip()


@settings(max_examples=150)
@given(corruptions=CORRUPTIONS, lang=st.sampled_from(LANGUAGES), seed=st.integers(0, 5))
@pytest.mark.slow
def test_no_output_crashes_the_checker_or_the_replay(puzzle, corruptions, lang, seed):
    text = puzzlepad.generate(puzzle.name, size=4, seed=seed)
    given_texts = {
        "text": text,
        "output": corrupt_tokens(puzzlepad.solve(puzzle.name, text), corruptions),
    }
    assert json.loads(
        dispatcher.handle_request(encode_request(puzzle, "check", lang, **given_texts))
    )["result"]["reason"]
    reply = dispatcher.handle_request(
        encode_request(puzzle, "explain", lang, **given_texts, options={})
    )
    assert json.loads(reply)["result"]["captions"]


@settings(max_examples=150)
@given(corruptions=CORRUPTIONS, lang=st.sampled_from(LANGUAGES))
def test_corrupt_input_is_solved_or_rejected_with_its_line(puzzle, corruptions, lang):
    text = corrupt_tokens(puzzlepad.generate(puzzle.name, size=4), corruptions)
    reply = json.loads(dispatcher.handle_request(encode_request(puzzle, "solve", lang, text=text)))
    assert reply["result"]["output"] if "result" in reply else reply["error"]["line"] >= 1


def test_cpython_and_the_pages_pyodide_give_the_same_results(puzzle, dist, tmp_path):
    requests = [
        encode_request(puzzle, "generate", shape=shape, size=size, seed=2**32 - size)
        for shape in puzzle.shapes
        for size in (3, 40, puzzle.contest_size)
    ]
    wrong = puzzlepad.solve(puzzle.name, puzzle.read_example(puzzle.examples[0]))
    for text in generate_inputs(puzzle, [6, puzzle.contest_size]):
        requests += [
            encode_request(puzzle, "solve", text=text),
            encode_request(puzzle, "solve", "ko", text=text + "?"),
        ]
        for output in (puzzlepad.solve(puzzle.name, text), wrong):
            requests.append(encode_request(puzzle, "check", "ko", text=text, output=output))
            requests.append(encode_request(puzzle, "explain", text=text, output=output, options={}))
    replies = send_requests_to_pyodide(requests, dist, tmp_path)
    assert len(replies) == len(requests)
    assert [
        sent[:200]
        for sent, reply in zip(requests, replies, strict=True)
        if dispatcher.handle_request(sent) != reply
    ] == []
