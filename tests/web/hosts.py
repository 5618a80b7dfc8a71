"""A host on 127.0.0.1 that can misbehave as real ones do."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from urllib.parse import urlsplit

from regicide.web.serving import site_server

MAINTENANCE = b"<!doctype html><title>Back soon</title><p>We will be back soon.</p></html>"


class Host:
    """Serves a folder under a sub-path. `fault` sees each request first, and may answer it.

    It is given the request and the address within the folder, and returns whether it has.
    """

    def __init__(self, folder, headers=None):
        self.folder, self.headers = folder, headers or {}
        self.fault = lambda request, name: False
        self.over = threading.Event()

    def __enter__(self):
        self.server = server = site_server(self.folder.parent, port=0)
        host, usual = self, server.RequestHandlerClass

        class Handler(usual.func):
            def do_GET(self):  # noqa: N802
                if not host.fault(self, self.path.removeprefix(f"/{host.folder.name}/")):
                    super().do_GET()

            def send_header(self, name, value):
                if name not in host.headers:
                    super().send_header(name, value)

            def end_headers(self):
                for header in host.headers.items():
                    super().send_header(*header)
                super().end_headers()

        server.RequestHandlerClass = partial(Handler, **usual.keywords)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.address = f"http://127.0.0.1:{server.server_port}/{self.folder.name}/"
        return self

    def __exit__(self, *_):
        self.over.set()
        self.server.shutdown()
        self.server.server_close()

    def mend(self):
        self.fault = lambda request, name: False

    def go_down(self):
        """Every connection is dropped, so nothing can pass by some way round a browser's switch."""
        self.fault = lambda request, name: True

    def stall(self, request):
        """The start of a file, and then nothing."""
        with suppress(ConnectionError):
            request.send_response(200)
            request.send_header("Content-Type", request.guess_type(urlsplit(request.path).path))
            request.send_header("Content-Length", "99999")
            request.end_headers()
            request.wfile.write(b"  ")
            self.over.wait()
        return True


def reply(request, body=b"", status=200, kind=None, **headers):
    """By default with the type of the file that was asked for."""
    request.send_response(status)
    request.send_header("Content-Type", kind or request.guess_type(urlsplit(request.path).path))
    request.send_header("Content-Length", str(len(body)))
    for header in headers.items():
        request.send_header(*header)
    request.end_headers()
    request.wfile.write(body)
    return True


@contextmanager
def served(folder, headers=None):
    """The address of a folder on a host that behaves."""
    with Host(folder, headers) as host:
        yield host.address
