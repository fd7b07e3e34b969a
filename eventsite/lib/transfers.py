"""Spares a client what it already has, and compresses what is large. The lean route has no middleware to do so."""

import asyncio
import gzip
import re
import zlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, has_vary_header, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

# Less than this fits in a connection's first round trip, so compressing it would cost more time than it saves.
COMPRESS_FROM_BYTES = 14_000
OFF_THE_LOOP_FROM_BYTES = 200_000
GZIP_LEVEL = 3
PAGE_TYPES = ("text/html", "text/css", "text/javascript", "application/xml")

_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


async def economical(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The reply with an ETag, unless it brings its own; gzipped; or a 304 in its place."""
    if response.status_code != 200 or request.method not in ("GET", "HEAD"):
        return response
    if len(response.content) >= OFF_THE_LOOP_FROM_BYTES:
        return await asyncio.to_thread(_economise, request, response)
    return _economise(request, response)


class PublicPageMiddleware(MiddlewareMixin):
    """Does the same for pages that are alike for every visitor.

    The size of a compressed page can betray a secret in it (BREACH). Django adds `Vary: Cookie` to any page that
    has read the session or holds a CSRF token, so such a page is sent as it is.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = not response.streaming and response.get("Content-Type", "").startswith(PAGE_TYPES)
        is_private = has_vary_header(response, "Cookie") or "no-store" in response.get("Cache-Control", "")
        if response.status_code != 200 or request.method not in ("GET", "HEAD") or not is_page or is_private:
            return response
        # A 304 leaves the browser with the old policy, which names the sites that may frame the page.
        policy = response.get("Content-Security-Policy", "").encode()
        response.setdefault("ETag", _etag(policy + response.content))
        response.setdefault("Cache-Control", "no-cache")
        return _economise(request, response)


def _economise(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    body = response.content
    if "ETag" not in response.headers:
        response.headers["ETag"] = _etag(body)
    if is_large := len(body) >= COMPRESS_FROM_BYTES:
        patch_vary_headers(response, ["Accept-Encoding"])
    if "HTTP_IF_NONE_MATCH" in request.META:
        answer = get_conditional_response(request, response.headers["ETag"], response=response)
        if answer and answer is not response:
            return answer
    if is_large and _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        response.content = gzip.compress(body, GZIP_LEVEL, mtime=0)
        response.headers["Content-Encoding"] = "gzip"
        if "Content-Length" in response.headers:
            response.headers["Content-Length"] = str(len(response.content))
    return response


def _etag(body: bytes) -> str:
    """Weak, because it stands for the gzipped form too."""
    return f'W/"{len(body):x}-{zlib.crc32(body):x}"'
