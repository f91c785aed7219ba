"""`puzzlepad receive`. Each test connects only to a port that its own listener has bound."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

import pytest

from puzzlepad.cli import receive
from puzzlepad.cli.receive import server
from puzzlepad.core.errors import InputError
from tests.support.command_line import invoke_cli
from tests.support.execution import TIMEOUT_SECONDS
from tests.support.hunt_command import invoke_stress, read_tree, write_files

pytestmark = pytest.mark.usefixtures("workspace")

TASK = {
    "name": "G. Echo",
    "group": "Round 1",
    "url": "https://example.org/g",
    "interactive": False,
    "memoryLimit": 256,
    "timeLimit": 1500,
    "tests": [{"input": "1\n", "output": "1\n"}, {"input": "2\n", "output": ""}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "batch": {"id": "first", "size": 1},
}
HEADERS = {"Content-Type": "application/json", "Origin": "chrome-extension://abcdefgh"}


def post_body(port, body, headers=HEADERS, host="127.0.0.1", method="POST"):
    connection = http.client.HTTPConnection(host, port, timeout=TIMEOUT_SECONDS)
    try:
        connection.request(method, "/", body, headers)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.fixture
def receive_tasks(monkeypatch):
    """Returns a function that runs the command, and sends it TASK with each set of changes."""
    ports = SimpleQueue()

    def create_listener(*arguments):
        listener = server.TaskListener(*arguments)
        ports.put(listener.port)
        return listener

    def send_tasks(changes):
        port = ports.get(timeout=TIMEOUT_SECONDS)
        return {post_body(port, json.dumps(TASK | each)) for each in changes}

    def run_command(*changes, directory="."):
        with ThreadPoolExecutor(1) as executor:
            statuses = executor.submit(send_tasks, changes)
            result = invoke_cli("receive", directory, "--port", 0)
        assert statuses.result() == {200}
        return result

    monkeypatch.setattr(receive, "TaskListener", create_listener)
    return run_command


@pytest.fixture
def listener():
    with server.TaskListener(0, lambda _: None) as running:
        yield running


def list_files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def test_samples_and_limits_are_saved_and_used(receive_tasks):
    status, out, _ = receive_tasks({}, directory="new/g")
    assert status == 0
    assert "2 samples, time limit 1.5 s and memory limit 256 MB" in out
    names = ["puzzlepad.json", "sample1.in", "sample1.out", "sample2.in"]
    assert list_files() == [f"new/g/{name}" for name in names]
    settings = json.loads(Path("new/g/puzzlepad.json").read_text())
    assert (settings["timeLimit"], settings["memoryLimit"]) == (1.5, 256)
    write_files({"new/g/g.py": "print(0)"})
    assert invoke_stress("new/g/g.py").status == 1


def test_same_problem_restores_missing_files_and_keeps_edits(receive_tasks):
    receive_tasks({})
    write_files({"sample1.out": "edited"})
    before = read_tree(Path())
    Path("sample2.in").unlink()
    assert "“sample1.out” exists and differs" in receive_tasks({}).err
    assert read_tree(Path()) == before


@pytest.mark.parametrize("name", ["puzzlepad.json", "test/1.in", "sample1.out", ".cph/.a.prob"])
def test_occupied_directory_gets_a_subdirectory(name, receive_tasks):
    write_files({name: "old", "G-Echo/1.in": "old"})
    before = read_tree(Path())
    assert "gets a subdirectory" in receive_tasks({}).err
    assert {path: data for path, data in read_tree(Path()).items() if path in before} == before
    assert {path.parts[0] for path in read_tree(Path()) if path not in before} == {"G-Echo-2"}


def test_contest_is_saved_in_subdirectories_with_safe_names(receive_tasks, monkeypatch):
    monkeypatch.setattr(receive, "BATCH_TIMEOUT_SECONDS", 1)
    names = ["../../up", "-rf $(x)\x1b[2J\n{name}", "CON", "tests", "가" * 999, "\ud800", "?"]
    batch = {"batch": {"id": "contest", "size": len(names) + 2}}
    interactive = batch | {"name": "Guess", "interactive": True}
    status, out, err = receive_tasks(*(batch | {"name": name} for name in names), {}, interactive)
    expected = ["up", "rf-x-2J-name", "problem-CON", "problem-tests", "가" * 60, "problem"]
    assert (status, {path.name for path in Path().iterdir()}) == (0, set(expected))
    assert "\x1b" not in out + err
    for part in ("Only 8 of the contest's 9", "“G. Echo” is not part", "“Guess” is an interactive"):
        assert part in err


def test_interactive_problem_is_not_saved(receive_tasks):
    assert (receive_tasks({"interactive": True}).status, list_files()) == (2, [])


def test_named_files_are_reported_and_unknown_limits_omitted(receive_tasks):
    streams = {"input": {"type": "file", "fileName": "../paint.in"}}
    _, _, err = receive_tasks(streams | {"timeLimit": None, "memoryLimit": 0})
    assert "uses ../paint.in in place of the standard streams" in err
    assert json.loads(Path("puzzlepad.json").read_text()).keys() == {"puzzle", "name", "url"}


def test_rejected_requests_do_not_end_the_wait(listener):
    body = json.dumps(TASK | {"name": "rejected"})
    requests = [
        (403, body, HEADERS | {"Origin": "https://example.org"}),
        (403, body, HEADERS | {"Origin": "null"}),
        (403, body, {"Content-Type": "application/json", "Host": "example.org"}),
        (415, body, {"Content-Type": "text/plain"}),
        (411, None, HEADERS | {"Content-Length": "-1"}),
        (413, None, HEADERS | {"Content-Length": str(server.MAX_BODY_BYTES + 1)}),
        (400, b"\xff junk", HEADERS),
        (400, "[" * 100_000, HEADERS),
        (400, json.dumps(TASK | {"tests": [1]}), HEADERS),
        (400, json.dumps(TASK | {"tests": [{}] * 5_001}), HEADERS),
    ]
    statuses = [post_body(listener.port, body, headers) for _, body, headers in requests]
    assert statuses == [status for status, _, _ in requests]
    assert post_body(listener.port, None, method="OPTIONS") == 501
    assert post_body(listener.port, json.dumps(TASK), {"Content-Type": "application/json"}) == 200
    assert listener.wait_for_task(TIMEOUT_SECONDS).settings.name == "G. Echo"


def test_slow_client_blocks_nobody_and_is_disconnected(listener, monkeypatch):
    monkeypatch.setattr(server, "REQUEST_TIMEOUT_SECONDS", 1)
    with socket.create_connection(("127.0.0.1", listener.port), TIMEOUT_SECONDS) as slow:
        slow.sendall(
            b"POST / HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n"
        )
        assert post_body(listener.port, json.dumps(TASK)) == 200
        assert slow.recv(1) == b""


def test_both_loopback_addresses_and_no_others_are_bound(listener):
    hosts = [each.socket.getsockname()[0] for each in listener._servers]
    assert hosts in (["127.0.0.1"], ["127.0.0.1", "::1"])
    for host in hosts:
        assert post_body(listener.port, json.dumps(TASK), host=host) == 200


def test_port_in_use_is_skipped_or_reported(listener, monkeypatch):
    monkeypatch.setattr(server, "COMPANION_PORTS", (listener.port, 0))
    with server.TaskListener(None, print) as second:
        assert second.port != listener.port
    monkeypatch.setattr(server, "COMPANION_PORTS", (listener.port,))
    with pytest.raises(InputError, match="all in use"):
        server.TaskListener(None, print)
    status, _, err = invoke_cli("receive", "--port", listener.port)
    assert (status, f"Cannot listen on port {listener.port}" in err) == (2, True)


def test_invalid_arguments_fail_before_listening():
    write_files({"file": ""})
    assert "“file” is not a directory" in invoke_cli("receive", "file/g", "--port", 0).err
    assert "not 65536" in invoke_cli("receive", "--port", 65536).err
