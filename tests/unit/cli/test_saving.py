"""What `--save` writes, replaces and keeps."""

from pathlib import Path

import pytest

from puzzlepad.cli.answer_files import pair_option_test
from puzzlepad.cli.saving import save_failure
from tests.support.hunt_command import write_files

pytestmark = pytest.mark.usefixtures("enter_temporary_directory")


def save_test(name, text, expected, test_paths=()):
    return save_failure(name, "stress", text, expected, list(map(Path, test_paths)), "en").path


def read_files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "name", ["fail.in", "in1.txt", "Input_2.txt", "fail.txt", "fail", "test.txt", "x.out", "x.ans"]
)
def test_loader_pairs_the_saved_answer(name):
    assert save_test(name, "input", "answer") == name
    assert Path(pair_option_test(name).answer).read_text() == "answer"
    assert Path(name).read_text() == "input"


def test_earlier_save_is_replaced_with_its_answer():
    save_test("fail.in", "1", "one")
    save_test("fail.in", "2", "two")
    assert read_files() == {"fail.in": "2", "fail.out": "two"}
    save_test("fail.in", "3", None)
    assert read_files() == {"fail.in": "3"}


@pytest.mark.parametrize("has_earlier_save", [False, True])
@pytest.mark.parametrize("name", ["fail.in", "fail.out", "fail.ans"])
def test_file_of_the_user_is_kept(name, has_earlier_save):
    if has_earlier_save:
        save_test("fail.in", "1", "one")
    write_files({name: "mine", "fail-2.out": "mine"})
    files = read_files()
    assert save_test("fail.in", "2", "two") == "fail-3.in"
    assert read_files() == files | {"fail-3.in": "2", "fail-3.out": "two"}


def test_earlier_save_is_kept_while_it_is_a_test():
    save_test("fail.in", "1", "one")
    assert save_test("fail.in", "1", "one", ["fail.in"]) == "fail.in"
    assert save_test("fail.in", "2", None, ["fail.in"]) == "fail-2.in"
    assert read_files() == {"fail.in": "1", "fail.out": "one", "fail-2.in": "2"}


def test_same_input_keeps_the_answer_of_the_user():
    write_files({"fail.in": "1", "fail.ans": "mine"})
    save_test("fail.in", "1", "one")
    assert read_files() == {"fail.in": "1", "fail.ans": "mine"}


def test_empty_file_is_filled():
    write_files({"tmp.AbC": ""})
    assert save_test("tmp.AbC", "1", None) == "tmp.AbC"
