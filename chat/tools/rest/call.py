"""Send a request, and read its reply."""

import re
import time
from dataclasses import dataclass
from email.message import Message
from http.client import responses
from typing import Any

import orjson

from chat.core.tool import ToolError
from chat.tools.rest.credentials import Credentials
from chat.tools.rest.endpoint import Request, encode
from eventsite.lib.fetcher import FetchError, Response, fetch

MAX_SECONDS = 12
MAX_REPLY_BYTES = 5 * 2**20
MAX_REASON_LENGTH = 300
PLAIN_TEXT = re.compile(r"text/(?!html)|application/(.+\+)?xml")


@dataclass
class Call:
    """One request and what came of it. The admin's "try it" page shows these."""

    request: Request
    credentials: Credentials
    response: Response | None = None
    seconds: float = 0

    @property
    def url(self) -> str:
        query = encode([*self.request.query, *self.credentials.query.items()])
        return f"{self.request.address}?{query}" if query else self.request.address

    async def send(self) -> Response:
        started = time.perf_counter()
        try:
            self.response = await fetch(
                self.url,
                method=self.request.method,
                headers=self.request.headers,
                secret_headers=self.credentials.headers,
                body=self.request.body,
                seconds=MAX_SECONDS,
                max_bytes=MAX_REPLY_BYTES,
                same_origin=True,  # A redirect may repeat the query, and a key with it.
            )
        except FetchError as error:
            raise ToolError(self.credentials.hide_in_text(str(error))) from None
        finally:
            self.seconds = time.perf_counter() - started
        return self.response


def content_of(response: Response, credentials: Credentials) -> Any:
    """The JSON of a successful reply, or else its plain text. It may still hold secrets."""
    media_type, text = decoded(response)
    if not 200 <= response.status < 300:
        # A refusal may quote part of the key, which could not be recognised.
        says_why = response.status not in (401, 403, 407) and media_type != "text/html"
        reason = " ".join(credentials.hide_in_text(text)[:MAX_REASON_LENGTH].split()) if says_why else ""
        raise ToolError(f"The API answered {status_of(response)}. {reason}".strip())
    try:
        return orjson.loads(text.strip() or "null")
    except ValueError:
        if PLAIN_TEXT.match(media_type):
            return text
        raise ToolError("The API's reply is not JSON.") from None


def status_of(response: Response) -> str:
    return f"{response.status} {responses.get(response.status, '')}".strip()


def decoded(response: Response) -> tuple[str, str]:
    """The media type and the text."""
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    try:
        text = response.body.decode(header.get_content_charset("utf-8"))
    except (LookupError, ValueError):
        text = response.body.decode(errors="replace")
    return header.get_content_type(), text.removeprefix("\ufeff")
