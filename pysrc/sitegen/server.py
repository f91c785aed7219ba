"""A static file server on loopback, with no special headers."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class StaticHandler(SimpleHTTPRequestHandler):
    # The system's MIME table may lack these types, or have them wrong.
    extensions_map = {  # noqa: RUF012 - the base class declares it so
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, so that the printed URL stays visible."""


class StaticServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(
        self, directory: Path, port: int = 0, handler: type[StaticHandler] = StaticHandler
    ) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(directory)))
        self.url = f"http://127.0.0.1:{self.server_port}/"
