"""The build cache is shared and bounded, and never returns a stale build."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from puzzlepad.execution.toolchains import cache


@pytest.fixture(autouse=True)
def use_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def write_program(directory):
    (directory / "program").write_bytes(bytes(100_000))
    return []


def test_concurrent_threads_build_a_key_once():
    build_directories = []

    def build_entry(directory):
        build_directories.append(directory)
        return write_program(directory)

    with ThreadPoolExecutor(4) as executor:
        entries = list(executor.map(cache.get_or_build, ["same"] * 4, [build_entry] * 4))
    assert len(build_directories) == len({entry.directory for entry in entries}) == 1


def test_concurrent_unlocked_builds_create_one_complete_entry():
    barrier = Barrier(2, timeout=30)

    def build_entry(directory):
        barrier.wait()
        return write_program(directory)

    with ThreadPoolExecutor(2) as executor:
        first, second = executor.map(cache._get_or_build_unlocked, ["same"] * 2, [build_entry] * 2)
    assert first == second
    assert (first.directory / "program").stat().st_size == 100_000
    # The cache holds one entry and its dependency list.
    assert len(list(cache.get_cache_directory().iterdir())) == 2


def test_eviction_removes_least_recently_used_entries_not_in_use(monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 350_000)
    directories = [cache.get_or_build(name, write_program).directory for name in "abcd"]
    assert all(directory.exists() for directory in directories)
    for timestamp, directory in enumerate(directories):
        os.utime(directory, (timestamp, timestamp))
    cache.get_or_build("a", pytest.fail)
    cache.get_or_build("within the eviction interval", lambda _: [])
    assert all(directory.exists() for directory in directories)
    monkeypatch.setattr(cache, "EVICTION_INTERVAL_SECONDS", 0)
    cache.get_or_build("e", write_program)
    assert [directory.exists() for directory in directories] == [True, False, False, True]


def test_source_modified_during_build_is_rebuilt(tmp_path):
    source = tmp_path / "source"
    source.write_text("old")

    def build_entry(directory):
        (directory / "program").write_text(source.read_text())
        source.write_text("new")
        os.utime(source, ns=(time.time_ns(),) * 2)
        return [source]

    outputs = [
        (cache.get_or_build("", build_entry).directory / "program").read_text() for _ in range(2)
    ]
    assert outputs == ["old", "new"]


def test_build_succeeds_without_a_usable_cache_directory(tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert (cache.get_or_build("", write_program).directory / "program").exists()
