"""Assemble a reply from server-sent events. Each API has a subclass that knows what its events mean."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import orjson
import pydantic_core

from chat.core.messages import Reply, ToolCall
from chat.core.model import ModelError

MAX_STREAM_BYTES = 32_000_000
MAX_LINE_BYTES = 2_000_000
STATUS_OF_CODE = {"server_error": 500, "rate_limit_exceeded": 429}


class Assembler(ABC):
    def __init__(self) -> None:
        self.last_heard = time.monotonic()
        self.is_done = False
        self.written = 0
        self._received = 0
        self._has_events = False
        self._unfinished_line = b""
        self._text: list[str] = []
        self._finish_reason = ""
        self._prompt_tokens = self._completion_tokens = 0

    @property
    def tokens(self) -> int:
        return self._prompt_tokens + self._completion_tokens

    @property
    def has_finished(self) -> bool:
        return bool(self._finish_reason)

    def feed(self, data: bytes) -> str:
        """Take the next bytes of the stream, and return the text that they complete."""
        self._received += len(data)
        if self._received > MAX_STREAM_BYTES or len(self._unfinished_line) > MAX_LINE_BYTES:
            raise ModelError("The model's reply was too long.")
        *lines, self._unfinished_line = (self._unfinished_line + data).replace(b"\r", b"\n").split(b"\n")
        already = len(self._text)
        for line in lines:
            if line.startswith(b"data:") and (payload := line[5:].strip()):
                self._read(payload)
        return "".join(self._text[already:])

    def reply(self) -> Reply:
        if not self._has_events:
            raise ModelError("The server's answer was not a model's stream.", fault="not_a_stream")
        if not self._finish_reason:
            raise ModelError("The model's stream ended before its reply did.", fault="dropped")
        if self._finish_reason in ("content_filter", "error"):
            raise ModelError(f"The provider ended the reply with the reason {self._finish_reason!r}.")
        cut_short, calls = self._finish_reason == "length", _with_unique_ids(self._calls())
        if calls and (cut_short or any(_is_cut_off(call.arguments) for call in calls)):
            raise ModelError("The model's tool call was cut off; its token cap may be too low.")
        text = "".join(self._text)
        return Reply(text, calls, self._extras(), self._prompt_tokens, self._completion_tokens, cut_short)

    @abstractmethod
    def _read_event(self, event: dict[str, Any]) -> None: ...

    @abstractmethod
    def _calls(self) -> Iterable[ToolCall]: ...

    @abstractmethod
    def _extras(self) -> dict[str, Any]:
        """What the provider wants back with the reply."""

    def _read_end(self) -> None:
        self.is_done = True

    def _read(self, payload: bytes) -> None:
        self._has_events = True
        if payload == b"[DONE]":
            return self._read_end()
        try:
            event = orjson.loads(payload)
            if error := event.get("error"):
                raise reported(error)
            self._read_event(event)
        except (ValueError, TypeError, AttributeError, LookupError):
            raise ModelError("The model sent a chunk that is not in its API's format.", fault="not_a_stream") from None

    def _keep(self, piece: object, pieces: list[str]) -> None:
        if not isinstance(piece, str):
            raise TypeError(piece)
        self.written += len(piece)
        pieces.append(piece)

    def _count(self, read: Any, written: Any, total: Any) -> None:
        """Some providers count the tokens of a model's thinking only in the total."""
        read, written, total = (min(max(int(tokens or 0), 0), 10_000_000) for tokens in (read, written, total))
        self._prompt_tokens, self._completion_tokens = read, max(written, total - read)


def reported(error: object) -> ModelError:
    """An error inside a stream, with the status that it would have had before the stream began."""
    code = error.get("status_code") or error.get("code") if isinstance(error, dict) else None
    status = int(str(code)) if str(code).isdecimal() else STATUS_OF_CODE.get(str(code))
    return ModelError(f"The provider reported an error: {error}", status=status)


def is_json(text: str, *, partial: bool = False) -> bool:
    try:
        pydantic_core.from_json(text, allow_partial=partial)
    except ValueError:
        return False
    return True


def _is_cut_off(arguments: str) -> bool:
    """The start of good JSON. Arguments that are plain wrong are the model's to correct instead."""
    return not is_json(arguments) and is_json(arguments, partial=True)


def _with_unique_ids(calls: Iterable[ToolCall]) -> list[ToolCall]:
    by_id: dict[str, ToolCall] = {}
    for call in calls:
        unique = call if call.id and call.id not in by_id else replace(call, id=f"call_{secrets.token_hex(12)}")
        by_id[unique.id] = unique
    return list(by_id.values())
