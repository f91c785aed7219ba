import os
import subprocess
import sys

from puzzlepad.cli import failure_store
from puzzlepad.cli.failure_store import DIRECTORY_VARIABLE, MAX_FAILURE_COUNT, FailureStore
from tests.support.command_line import ROOT


def list_texts(key):
    return [failure.text for failure in FailureStore(key).list_failures()]


def add_in_order(entries):
    """Adds each (key, text) with a later timestamp than the one before."""
    for timestamp, (key, text) in enumerate(entries):
        path = FailureStore(key).add_failure(text)
        for file in (path, path.with_suffix(".json")):
            os.utime(file, (timestamp, timestamp))


def test_each_key_keeps_its_newest_failures():
    texts = [str(number) for number in range(MAX_FAILURE_COUNT + 5)]
    add_in_order([("b", "other"), *(("a", text) for text in texts)])
    assert (list_texts("a"), list_texts("b")) == (texts[5:], ["other"])


def test_total_size_is_bounded_and_foreign_files_are_kept(failure_directory, monkeypatch):
    monkeypatch.setattr(failure_store, "MAX_TOTAL_BYTES", 2_500)
    failure_directory.mkdir(parents=True)
    (failure_directory / "notes.in").write_text("x" * 5_000)
    add_in_order((key, key * 1_000) for key in "abc")
    assert [len(list_texts(key)) for key in "abc"] == [0, 1, 1]
    assert (failure_directory / "notes.in").exists()


def test_damaged_entry_is_ignored():
    store = FailureStore("a")
    store.add_failure("1 2 3\n").write_text("1 2")
    store.add_failure("4\n").with_suffix(".json").write_text("{")
    store.add_failure("5\r\n", {"name": "한글"})
    assert [failure[:2] for failure in store.list_failures()] == [("5\r\n", {"name": "한글"})]


def test_disabled_or_unwritable_store_remembers_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for setting in ("", str(tmp_path / "file")):
        monkeypatch.setenv(DIRECTORY_VARIABLE, setting)
        store = FailureStore("a")
        store.write_checksums(["0"])
        assert (store.add_failure("1"), list_texts("a"), store.read_checksums()) == (None, [], [])


def test_concurrent_processes_lose_no_failure():
    code = """import sys
from puzzlepad.cli.failure_store import FailureStore
sys.stdin.read()
for number in range(10):
    assert FailureStore("a").add_failure("shared")
    assert FailureStore("a").add_failure(f"{sys.argv[1]}{number}")"""
    settings = {"env": {**os.environ, "PYTHONPATH": str(ROOT / "pysrc")}, "stdin": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", code, name], **settings) for name in "xy"]
    for process in processes:
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0]
    expected = ["shared", *(f"{name}{number}" for name in "xy" for number in range(10))]
    assert sorted(list_texts("a")) == expected
