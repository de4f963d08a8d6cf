"""Serve a built site on loopback as static hosts do: no folder listings, and our own 404 page."""

import sys
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlsplit

from trainium_lookup.support.errors import Problem


class SiteServer(ThreadingHTTPServer):
    """Serves a folder on 127.0.0.1, under the path of `site_url` if there is one."""

    # A browser opens many connections at once, and by default only five may wait.
    request_queue_size = 64

    def __init__(self, folder: Path, port: int, site_url: str | None = None) -> None:
        self.base_path = urlsplit(site_url or "/").path
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder.resolve()))
        except OSError as error:
            raise Problem(
                f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
            ) from error
        self.url = f"http://127.0.0.1:{self.server_port}{self.base_path}"

    def serve_until_interrupted(self) -> None:
        with suppress(KeyboardInterrupt):
            self.serve_forever()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser that hangs up is no error.
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    """Answers one request for a file of the site."""

    server: SiteServer
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".py": "text/plain; charset=utf-8",
        ".js": "text/javascript",
    }

    def send_head(self) -> Any:
        """Answer a request under the site's path, and redirect the host's root to that path."""
        path, base_path = urlsplit(self.path).path, self.server.base_path
        if path != base_path and path in ("/", base_path.rstrip("/")):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", base_path)
            self.end_headers()
        elif not path.startswith(base_path) or "%00" in path:  # No file's name has a zero byte.
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return super().send_head()
        return None

    def translate_path(self, path: str) -> str:
        """Find the file for a request, leaving out the path under which the site is served."""
        return super().translate_path(path.removeprefix(self.server.base_path.removesuffix("/")))

    def list_directory(self, path: Any) -> None:
        """Answer 404 for a folder that has no index.html."""
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Send the site's own page for a 404, and Python's for any other error."""
        if code != HTTPStatus.NOT_FOUND:
            super().send_error(code, message, explain)
            return
        page = Path(self.directory, "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page)

    def log_message(self, format: str, *args: Any) -> None:
        """Print nothing for a request."""
