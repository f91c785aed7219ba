import json
import pickle
from types import SimpleNamespace

import pytest

from puzzlepad import InputError, Verdict
from puzzlepad.core import messages
from puzzlepad.core.messages import Message
from puzzlepad.rpc import dispatcher


@pytest.fixture
def render_template(monkeypatch):
    real = messages.load_templates

    def render_with_template(template, lang="en", **args):
        monkeypatch.setattr(
            messages,
            "load_templates",
            lambda namespace, lang: {**real(namespace, lang), "x": template},
        )
        return Message("common.x", **args).render(lang)

    return render_with_template


def test_plurals_follow_a_number_or_a_lists_length(render_template):
    template = "{n:hero|heroes} {n}"
    assert render_template(template, n=1) == "hero 1"
    assert render_template(template, n=0) == "heroes 0"
    assert render_template(template, n=[4]) == "hero 4"
    assert render_template(template, n=[4, 5, 6]) == "heroes 4, 5 and 6"


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        (2, "2가 2로"),
        (3, "3이 3으로"),
        (7, "7이 7로"),
        ("바위", "바위가 바위로"),
        ("손", "손이 손으로"),
        ("줄", "줄이 줄로"),
        ("“1A”", "“1A”가 “1A”로"),
        ("R", "R이 R로"),
    ],
)
def test_korean_particles_follow_the_last_sound(render_template, word, sentence):
    assert render_template("{w}{w:이/가} {w}{w:으로/로}", "ko", w=word) == sentence


def test_an_argument_is_never_read_as_a_template(render_template):
    assert render_template("found {found}", found="{0.__class__}") == "found {0.__class__}"


def test_input_error_keeps_its_line_when_pickled():
    error = pickle.loads(pickle.dumps(InputError(Message("common.accepted"), 3)))
    assert (error.line, str(error)) == (3, "Line 3: Accepted")


def test_a_rejection_is_false():
    assert not Verdict(False, Message("common.rejected"))


def test_lone_surrogate_survives_an_rpc_round_trip():
    text = json.dumps({"call": "solve", "puzzle": "quartets", "lang": "ko", "text": "1\n\ud800"})
    reply = dispatcher.handle_bytes(SimpleNamespace(to_bytes=text.encode))
    assert json.loads(reply.decode()) == json.loads(dispatcher.handle_request(text))
