"""Serves one page, and the replies that it asks for, to this computer only."""

import json
import secrets
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

MAX_REQUEST_BYTES = 4096


class PageServer(ThreadingTCPServer):
    """Any web page can send a request to a local port, so the address holds a secret token."""

    daemon_threads = True

    def __init__(self, page: str, reply: Callable[[str], object]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.page, self.reply = page, reply
        self.token_path = f"/{secrets.token_urlsafe(16)}"
        self.url = f"http://127.0.0.1:{self.server_address[1]}{self.token_path}"

    def handle_error(self, request: object, client_address: object) -> None:
        """A tab that closes while it waits for a reply is no reason for a traceback."""


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def do_GET(self) -> None:
        if self._has_token():
            self._send("text/html", self.server.page)

    def do_POST(self) -> None:
        if not self._has_token():
            return
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return
        request = self.rfile.read(int(length)).decode(errors="replace")
        self._send("application/json", json.dumps(self.server.reply(request)))

    def _has_token(self) -> bool:
        if secrets.compare_digest(self.path.encode(), self.server.token_path.encode()):
            return True
        self.send_error(HTTPStatus.NOT_FOUND, "Open the whole address that watch.py printed")
        return False

    def _send(self, kind: str, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the student's terminal quiet."""
