"""A web server on loopback that stands in for the hosts of downloads, and for a proxy to them."""

import http.server
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit


@dataclass
class Host:
    folder: Path
    url: str = ""
    answers: list[int | None] = field(default_factory=list)  # next errors; None serves the file
    headers: dict[str, str] = field(default_factory=dict)  # of every answer
    asked: list[str] = field(default_factory=list)
    logins: set[str | None] = field(default_factory=set)


@contextmanager
def serving(folder):
    folder.mkdir()
    host = Host(folder)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            host.asked.append(self.path)
            host.logins.add(self.headers["Authorization"])
            self.directory, self.path = str(folder), urlsplit(self.path).path
            if host.answers and (status := host.answers.pop(0)):
                self.send_error(status)
            else:
                super().do_GET()

        def end_headers(self):
            for header in host.headers.items():
                self.send_header(*header)
            super().end_headers()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        host.url = f"http://127.0.0.1:{server.server_port}/"
        try:
            yield host
        finally:
            server.shutdown()
