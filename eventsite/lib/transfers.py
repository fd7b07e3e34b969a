"""Spares a client what it already has, and compresses what is large. The lean route has no middleware to do so."""

import asyncio
import gzip
import re
import zlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers

# Less than this fits in a connection's first round trip, so compressing it would cost more time than it saves.
COMPRESS_FROM_BYTES = 14_000
OFF_THE_LOOP_FROM_BYTES = 200_000
GZIP_LEVEL = 3

_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


async def economical(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The reply with an ETag, unless it brings its own; gzipped; or a 304 in its place."""
    if response.status_code != 200 or request.method not in ("GET", "HEAD"):
        return response
    body = response.content
    if "ETag" not in response.headers:
        # Weak, because it stands for the gzipped form too.
        response.headers["ETag"] = f'W/"{len(body):x}-{zlib.crc32(body):x}"'
    if is_large := len(body) >= COMPRESS_FROM_BYTES:
        patch_vary_headers(response, ["Accept-Encoding"])
    if "HTTP_IF_NONE_MATCH" in request.META:
        answer = get_conditional_response(request, response.headers["ETag"], response=response)
        if answer and answer is not response:
            return answer
    if is_large and _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        response.content = await asyncio.to_thread(_gzip, body) if len(body) >= OFF_THE_LOOP_FROM_BYTES else _gzip(body)
        response.headers["Content-Encoding"] = "gzip"
    return response


def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, GZIP_LEVEL, mtime=0)
