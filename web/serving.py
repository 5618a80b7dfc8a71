"""A local web server, to look at a site before it is uploaded."""

import errno
import os
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ..engine.errors import OptionError, whole_number


class _Handler(SimpleHTTPRequestHandler):
    # The system's own list may lack these, or have them wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> Any:
        try:
            return super().send_head()
        except ValueError:  # No file can have this name, such as one with a NUL in it.
            self.send_error(HTTPStatus.NOT_FOUND)
            return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for all its scripts at once.
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser may drop a download.
            super().handle_error(request, client_address)


def site_server(folder: str | os.PathLike[str], port: int = 8000) -> ThreadingHTTPServer:
    """A server of a folder on 127.0.0.1; call its `serve_forever`. Port 0 takes any free one."""
    handler = partial(_Handler, directory=os.fspath(folder))
    try:
        return _Server(("127.0.0.1", whole_number("port", port, 0, 65_535)), handler)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OptionError(f"port {port} is in use; choose another with --port") from None
