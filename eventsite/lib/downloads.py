"""Files that the admin hands out."""

import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

# Text that already has the apostrophe gets another, so that an import can always take one off.
_LIKE_A_FORMULA = re.compile(r"['\t\r]|\s*[=+\-@]")


def csv_text(text: str) -> str:
    """So that a spreadsheet does not run it."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def download(chunks: Iterator[bytes], filename: str, content_type: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, filename)
    return StreamingHttpResponse(_streamed(chunks), content_type, headers={"Content-Disposition": disposition})


async def _streamed(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read an ordinary iterator to its end before it sent any of it."""
    next_chunk = sync_to_async(lambda: next(chunks, None))
    while (chunk := await next_chunk()) is not None:
        if chunk:
            yield chunk
