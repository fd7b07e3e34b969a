"""Another site, on loopback, and a resolver that knows no other."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class OutsideSite(ThreadingHTTPServer):
    """`pages` has a (status, headers, body) for each path. `seen` gets the (method, path, headers) of each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.seen = {}, []

    def url(self, path="/", host="feed.test"):
        return f"http://{host}:{self.server_port}{path}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.command, self.path, self.headers))
        status, headers, body = self.server.pages[self.path]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def outside(monkeypatch, settings):
    """Every name resolves to this server, so that even a broken guard connects nowhere else. feed.test is allowed."""
    settings.PRIVATE_HOSTS_ALLOWED = ["feed.test"]
    with OutsideSite() as site:
        answer = (socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", site.server_address)
        monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **options: [answer])
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()
