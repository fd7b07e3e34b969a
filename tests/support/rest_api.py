"""A REST API on loopback that answers as it is told to, and remembers what it was asked."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl


def reply(body=b"", status=200, **headers):
    """An answer other than JSON with status 200. Write a header such as Content-Type as `content_type`."""
    body = body.encode() if isinstance(body, str) else body if isinstance(body, bytes) else json.dumps(body).encode()
    return SimpleNamespace(body=body, status=status, headers={"content_type": "application/json"} | headers)


class RestServer(ThreadingHTTPServer):
    """`routes` maps a path to a JSON value, a `reply`, or a function of the request that returns either."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.requests = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that hangs up on a slow or large answer is no fault."""


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        path, _mark, query = self.path.partition("?")
        request = SimpleNamespace(
            method=self.command,
            target=self.path,
            path=path,
            query=parse_qsl(query),
            headers=self.headers,
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))),
        )
        self.server.requests.append(request)
        answer = self.server.routes.get(path, reply({"error": "No such thing."}, 404))
        answer = answer(request) if callable(answer) else answer
        answer = answer if isinstance(answer, SimpleNamespace) else reply(answer)
        self.send_response(answer.status)
        for name, value in (answer.headers | {"content_length": len(answer.body)}).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(answer.body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *arguments):
        pass
