"""The HTTP server, on the loopback interface only, to which Competitive Companion posts tasks."""

import errno
import math
import re
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import Empty, SimpleQueue
from socketserver import ThreadingTCPServer
from threading import Thread, Timer
from typing import Self

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.execution.file_io import describe_os_error
from puzzlepad.stress.package.companion import CompanionTask, parse_task

# The extension posts to all of these. The ports of CP Editor and CPH are the last resort.
COMPANION_PORTS = (10043, 6174, 4244, 10042, 1327, 10045, 27121)
MAX_BODY_BYTES = 16 * 2**20
REQUEST_TIMEOUT_SECONDS = 10.0  # For the whole request, however its bytes are spaced.
POLL_SECONDS = 0.05  # On Windows, Ctrl+C does not interrupt a blocking wait.

_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz|safari-web)-extension://[\w-]+")
_LOOPBACK_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?", re.IGNORECASE)
_NO_IPV6_ERRORS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EPROTONOSUPPORT)

# A task, or the reason why a request was rejected.
_EventQueue = SimpleQueue[CompanionTask | Message]


class TaskListener:
    """Listens within a `with` block. `on_rejection` gets each distinct cause of a rejection."""

    def __init__(self, port: int | None, on_rejection: Callable[[Message], None]) -> None:
        self._events: _EventQueue = SimpleQueue()
        self._on_rejection = on_rejection
        self._reported_keys: set[str] = set()
        self._servers = _bind_free_port(port, self._events)
        self.port: int = self._servers[0].socket.getsockname()[1]

    def __enter__(self) -> Self:
        for server in self._servers:
            Thread(target=server.serve_forever, args=(POLL_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def wait_for_task(self, timeout: float = math.inf) -> CompanionTask | None:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            with suppress(Empty):
                event = self._events.get(timeout=POLL_SECONDS)
                if isinstance(event, CompanionTask):
                    return event
                if event.key not in self._reported_keys:
                    self._reported_keys.add(event.key)
                    self._on_rejection(Message("receive.ignored", cause=event))
        return None


class _LoopbackServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On other systems, SO_REUSEADDR would take the port from a tool that is listening on it.
    allow_reuse_address = sys.platform == "linux"

    def __init__(self, host: str, port: int, events: _EventQueue) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.events = events
        super().__init__((host, port), _RequestHandler)


class _RequestHandler(BaseHTTPRequestHandler):
    """Has no OPTIONS method, so a browser's CORS preflight for a web page fails."""

    server: _LoopbackServer

    def handle(self) -> None:
        timer = Timer(REQUEST_TIMEOUT_SECONDS, self._abort_connection)
        timer.daemon = True
        timer.start()
        with suppress(OSError):
            super().handle()
        timer.cancel()

    def do_POST(self) -> None:
        status, event = self._read_task()
        try:
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()
        finally:  # The extension may have stopped waiting for the response.
            self.server.events.put(event)

    def log_message(self, *_: object) -> None:
        pass

    def _read_task(self) -> tuple[HTTPStatus, CompanionTask | Message]:
        origin, host = self.headers["Origin"], self.headers.get("Host", "localhost")
        is_from_page = origin is not None and not _EXTENSION_ORIGIN.fullmatch(origin)
        # A page whose domain resolves to the loopback address sends that domain as the host.
        if is_from_page or not _LOOPBACK_HOST.fullmatch(host):
            return HTTPStatus.FORBIDDEN, Message("receive.rejected.web_page")
        # A page needs a preflight to send this type.
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, Message("receive.rejected.content_type")
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,20}", length):
            return HTTPStatus.LENGTH_REQUIRED, Message("receive.rejected.no_length")
        if int(length) > MAX_BODY_BYTES:
            cause = Message("package.skipped.too_large", megabytes=MAX_BODY_BYTES >> 20)
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause
        if len(body := self.rfile.read(int(length))) < int(length):
            return HTTPStatus.BAD_REQUEST, Message("receive.rejected.incomplete")
        try:
            return HTTPStatus.OK, parse_task(body.decode("utf-8-sig", errors="replace"))
        except InputError as error:
            return HTTPStatus.BAD_REQUEST, error.message

    def _abort_connection(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


def _bind_free_port(port: int | None, events: _EventQueue) -> list[_LoopbackServer]:
    """Binds `port`, or else the first free one of COMPANION_PORTS."""
    if port is not None:
        try:
            return _bind_loopback(port, events)
        except OSError as error:
            cause = describe_os_error(error)
            raise InputError(Message("receive.cannot_listen", port=port, cause=cause)) from None
    for candidate in COMPANION_PORTS:
        with suppress(OSError):
            return _bind_loopback(candidate, events)
    raise InputError(Message("receive.no_free_port", ports=sorted(COMPANION_PORTS)))


def _bind_loopback(port: int, events: _EventQueue) -> list[_LoopbackServer]:
    """A browser may resolve `localhost` to either address, so both must be free if both exist."""
    with ExitStack() as cleanup:
        servers = [cleanup.enter_context(_LoopbackServer("127.0.0.1", port, events))]
        try:
            servers.append(_LoopbackServer("::1", servers[0].socket.getsockname()[1], events))
        except OSError as error:
            if error.errno not in _NO_IPV6_ERRORS:
                raise
        cleanup.pop_all()
    return servers
