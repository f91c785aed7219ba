"""A small process that starts commands, so that their peak memory can be measured on Linux.

`ru_maxrss` survives exec, so the value for a child of `puzzlepad` is at least the peak of
`puzzlepad`. A child of this script inherits only a few megabytes, which is why it imports little.

fork_server.py starts this file as a script, and uses the protocol of toolchains/fork_server.c. The
arguments of a request are the executable's path, and then the whole of `argv`.
"""

# ruff: noqa: E402, PTH123
import sys

assert sys.platform == "linux"

import _signal  # type: ignore[import-not-found]
import _socket
import posix
from time import monotonic_ns

MAX_REQUEST_BYTES = 2**18
EXEC_FAILURE_STATUS = 127
EXEC_FAILURE_FORMAT = b"\0errno %d"  # Written to stderr; see `startup_errors.parse_exec_failure`.
MARGIN_KILOBYTES = 512  # The kernel's page counts are approximate.


def main() -> None:
    # `os.environ` may have an LC_CTYPE that Python has added.
    with open("/proc/self/environ", "rb") as file:
        environment = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0")[:-1])
    channel = _socket.socket(fileno=int(environment.pop(b"PUZZLEPAD_CHANNEL").split()[0]))
    posix.set_inheritable(channel.fileno(), False)
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these at startup.
        _signal.signal(number, _signal.SIG_DFL)
    inherited_kilobytes = measure_inherited_kilobytes(environment)
    report = memoryview(bytearray(24)).cast("q")
    while child_pid := posix.fork():
        _, report[0], usage = posix.wait4(child_pid, 0)
        report[1] = monotonic_ns()
        report[2] = usage.ru_maxrss if usage.ru_maxrss > inherited_kilobytes else 0
        channel.send(report)
    posix.setsid()
    executable, *arguments = receive_request(channel, environment)
    try:
        posix.execve(executable, arguments, environment)
    except OSError as error:
        posix.write(2, EXEC_FAILURE_FORMAT % error.errno)
    posix._exit(EXEC_FAILURE_STATUS)


def measure_inherited_kilobytes(environment: dict[bytes, bytes]) -> int:
    """Returns an upper bound on the `ru_maxrss` that a child has before its exec."""
    if not (child_pid := posix.fork()):
        try:
            posix.execve(b"", [b"?"], environment)
        finally:
            posix._exit(0)
    return posix.wait4(child_pid, 0)[2].ru_maxrss + MARGIN_KILOBYTES


def receive_request(channel: _socket.socket, environment: dict[bytes, bytes]) -> list[bytes]:
    """Adopts the request's streams and working directory, and returns its arguments."""
    request, ancillary_data, _, _ = channel.recvmsg(MAX_REQUEST_BYTES, 64)
    if not request:
        posix._exit(0)
    for descriptor, stream in enumerate(memoryview(ancillary_data[0][2]).cast("i")):
        posix.dup2(stream, descriptor)
        posix.close(stream)
    directory, *arguments, _ = request.split(b"\0")
    posix.chdir(directory)
    environment[b"PWD"] = directory
    posix.write(2, posix.getpid().to_bytes(8, sys.byteorder))
    return arguments


if __name__ == "__main__":
    main()
