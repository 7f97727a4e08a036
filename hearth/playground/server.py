"""Serving the playground's files, to this machine only."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

#: A page's own policy does not bind its worker, where programs run. This keeps them from reaching another host.
_WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        is_page = "html" in self.guess_type(self.translate_path(self.path)) or self.path.partition("?")[0].endswith("/")
        if not is_page:
            self.send_header("Content-Security-Policy", _WORKER_POLICY)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since each visit would print forty lines."""


def server_for(site: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(site)))
