"""Another site on this machine: a host for embedded pages, and a server of map tiles."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image


class OtherSite(ThreadingHTTPServer):
    """Answers with a tile for any .png, and otherwise with `html`. `requests` holds each path with its referrer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://localhost:{self.server_port}"
        self.html = ""
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Referer"]))
        is_tile = self.path.endswith(".png")
        self.send_response(200)
        self.send_header("Content-Type", "image/png" if is_tile else "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(_tile() if is_tile else self.server.html.encode())

    def log_message(self, *arguments):
        pass


def _tile():
    Image.new("RGB", (256, 256), "#cfe3d0").save(file := io.BytesIO(), "PNG")
    return file.getvalue()
