"""A static host for tests: under a sub-path, with a log, and with faults on request."""

import gzip
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
PREFIX = "/class/puzzlepad/"


class ResponseThrottle:
    """A fault that sends only `allowed_fraction` of each matching response, until the test raises
    it.
    """

    def __init__(self, allowed_fraction):
        self.allowed_fraction = allowed_fraction
        self.changed = threading.Condition()

    def allow_fraction(self, allowed_fraction):
        with self.changed:
            self.allowed_fraction = allowed_fraction
            self.changed.notify_all()

    def stream_body(self, body):
        sent = 0
        while sent < len(body):
            with self.changed:
                while (end := int(min(self.allowed_fraction, 1) * len(body))) <= sent:
                    self.changed.wait()
            yield body[sent:end]
            sent = end


class MockHost(ThreadingHTTPServer):
    """Like GitHub Pages, it lets browsers cache everything for ten minutes."""

    request_queue_size = 64

    def __init__(self, directory, compress):
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.directory = directory
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.compressed = {} if compress else None
        self.network = None  # Limits bandwidth; see benchmarks/slow_network.py.
        self.sent = []  # (path, bytes) of each response
        # pattern: "missing", "mistyped", "cut", "dropped", a Valve, or an Event to await
        self.faults = {}
        self.uploads = {}  # Bodies of PUT requests, by path. GET serves them too.

    def get_fault(self, path):
        faults = list(self.faults.items())
        return next((fault for pattern, fault in faults if re.search(pattern, path)), None)

    @contextmanager
    def block_requests(self, pattern):
        """Delays the response to each request that matches `pattern`, until the block ends."""
        gate = self.faults[pattern] = threading.Event()
        try:
            yield
        finally:
            self.faults.pop(pattern, None)
            gate.set()

    @contextmanager
    def pause_responses(self, pattern):
        """Stops each response that matches `pattern` halfway, until the throttle is raised or the
        block ends.
        """
        throttle = self.faults[pattern] = ResponseThrottle(0.5)
        try:
            yield throttle
        finally:
            self.faults.pop(pattern, None)
            throttle.allow_fraction(1)

    def handle_error(self, request, client_address):
        """Ignores errors, since a browser may close a connection at any time."""


class MockHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server
        path = re.sub(r"/$", "/index.html", self.path.partition("?")[0])
        fault = host.get_fault(path)
        if isinstance(fault, threading.Event):
            fault.wait()
        name = path.removeprefix(PREFIX).lstrip("/")
        file = host.directory / name
        if name in host.uploads:
            self.send_bytes(host.uploads[name])
        elif fault == "dropped":
            self.close_connection = True
        elif fault == "missing" or not path.startswith(PREFIX) or not file.is_file():
            self.send_error(404)
        else:
            self.send_file(file, fault)

    def do_PUT(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.uploads[self.path.removeprefix(PREFIX)] = body
        self.send_bytes(b"")

    def send_bytes(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def send_file(self, file, fault):
        host = self.server
        kind = TYPES.get(file.suffix, "application/octet-stream")
        if host.network:
            host.network.wait_round_trip()
        self.send_response(200)
        self.send_header("Content-Type", "text/plain" if fault == "mistyped" else kind)
        self.send_header("Cache-Control", "max-age=600")
        if host.compressed is None:
            body = file.read_bytes()[: 1000 if fault == "cut" else None]
        else:
            if file not in host.compressed:
                host.compressed[file] = gzip.compress(file.read_bytes(), 6)
            body = host.compressed[file]
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        host.sent.append((self.path, len(body)))
        limiter = fault if isinstance(fault, ResponseThrottle) else host.network
        self.wfile.writelines(limiter.stream_body(body) if limiter else [body])

    def log_message(self, format, *args):
        """Logs nothing; `MockHost.sent` records the responses."""


@contextmanager
def serve_directory(directory, compress=False):
    with MockHost(directory, compress) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
