"""Our Browser for a server that we cannot configure: served on loopback, connected over Bolt."""

import mimetypes
import threading
import zipfile
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from kb.browser.pages import content_policy
from kb.server.ports import HOST, Ports, free_ports

# Browser keeps history and favourites by port, so we ask for the same one each time.
PREFERRED_PORT = 17474


def host(jar: Path) -> str:
    """Serve Browser from its jar for as long as this process lives, and return its first page."""
    archive = zipfile.ZipFile(jar)
    files = {f"/{name}": name for name in archive.namelist() if not name.endswith("/")}
    files["/browser/"] = "browser/index.html"
    # Bolt travels over WebSockets, to any member of a cluster. Telemetry would need HTTP.
    policy = content_policy("ws: wss:")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = files.get(urlsplit(self.path).path)
            if name is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(archive.read(name))

        def log_message(self, format: str, *args: Any) -> None:
            """The library prints nothing."""

    port = free_ports(Ports(bolt=0, http=PREFERRED_PORT)).http
    server = ThreadingHTTPServer((HOST, port), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://localhost:{port}/browser/start.html"
