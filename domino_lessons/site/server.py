"""A small web server, for looking at a built site on this computer."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..errors import DominoError

# Windows takes these from its registry, where they are often missing or wrong.
TYPES = {".js": "text/javascript", ".wasm": "application/wasm"}


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | TYPES

    def handle(self) -> None:
        with suppress(ConnectionError):  # The reader left the page in mid-download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.


@contextmanager
def serving(folder: Path, port: int = 0) -> Iterator[str]:
    """Serve a folder's files on loopback, and give the address. Port 0 means any free one."""
    try:
        server = _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise DominoError(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
