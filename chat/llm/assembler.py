"""Assemble a reply from server-sent chunks, in any of the dialects that "OpenAI-compatible" servers speak."""

import itertools
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

import orjson
import pydantic_core

from chat.core.messages import Reply, ToolCall
from chat.core.model import ModelError

MAX_STREAM_BYTES = 32_000_000
MAX_LINE_BYTES = 2_000_000


@dataclass
class _PartialCall:
    index: object
    id: str
    name: str = ""
    fragments: list[str] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)

    @property
    def arguments(self) -> str:
        joined = "".join(self.fragments).strip() or "{}"
        cumulative = all(later.startswith(earlier) for earlier, later in itertools.pairwise(self.fragments))
        return self.fragments[-1] if cumulative and not _is_json(joined) else joined

    def is_followed_by_another(self, call_id: str, name: str, arguments: str) -> bool:
        """Whether a fragment at this call's index begins a new call. Servers repeat names, and omit or renew ids."""
        if not (name and self.name) or (call_id and call_id == self.id):
            return False
        return name != self.name or bool(self.fragments and (call_id or arguments) and _is_json(self.arguments))


class Assembler:
    def __init__(self) -> None:
        self.last_heard = time.monotonic()
        self.is_done = False
        self.written = 0
        self._received = 0
        self._unfinished_line = b""
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._extras: dict[str, Any] = {}
        self._calls: list[_PartialCall] = []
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
        if not self._finish_reason:
            raise ModelError("The model's stream ended before its reply did.")
        if self._finish_reason in ("content_filter", "error"):
            raise ModelError(f"The provider ended the reply with the reason {self._finish_reason!r}.")
        cut_short = self._finish_reason == "length"
        if self._calls and (cut_short or any(_is_cut_off(call.arguments) for call in self._calls)):
            raise ModelError("The model's tool call was cut off; its token cap may be too low.")
        if self._reasoning:
            self._extras["reasoning_content"] = "".join(self._reasoning)
        return Reply(
            "".join(self._text),
            self._finished_calls(),
            self._extras,
            self._prompt_tokens,
            self._completion_tokens,
            cut_short,
        )

    def _read(self, payload: bytes) -> None:
        if payload == b"[DONE]":
            self.is_done = True
            self._finish_reason = self._finish_reason or "stop"
            return
        try:
            self._read_chunk(orjson.loads(payload))
        except (ValueError, TypeError, AttributeError, KeyError):
            raise ModelError("The model sent a chunk that is not in the Chat Completions format.") from None

    def _read_chunk(self, chunk: dict[str, Any]) -> None:
        if error := chunk.get("error"):
            raise ModelError(f"The provider reported an error: {error}")
        if usage := chunk.get("usage"):
            self._prompt_tokens = _count(usage.get("prompt_tokens"))
            self._completion_tokens = _count(usage.get("completion_tokens"))
        if choices := chunk.get("choices"):
            self._finish_reason = choices[0].get("finish_reason") or self._finish_reason
            if delta := choices[0].get("delta"):
                self._read_delta(delta)

    def _read_delta(self, delta: dict[str, Any]) -> None:
        if delta.get("content") or any(value for name, value in delta.items() if name != "role"):
            self.last_heard = time.monotonic()
        if text := delta.get("content") or delta.get("refusal"):
            if not isinstance(text, str):
                text = "".join(part["text"] for part in text if part.get("type") == "text")
            self._keep(text, self._text)
        if reasoning := delta.get("reasoning_content"):
            self._keep(reasoning, self._reasoning)
        if details := delta.get("reasoning_details"):
            self._extras.setdefault("reasoning_details", []).extend(details)
        if extra := delta.get("extra_content"):
            self._extras["extra_content"] = extra
        if function := delta.get("function_call"):
            self._read_call({"function": function})
        for fragment in delta.get("tool_calls") or ():
            self._read_call(fragment)

    def _read_call(self, fragment: dict[str, Any]) -> None:
        function = fragment.get("function") or {}
        index, call_id, name = fragment.get("index"), str(fragment.get("id") or ""), str(function.get("name") or "")
        arguments = function.get("arguments") or ""
        if not isinstance(arguments, str):
            arguments = orjson.dumps(arguments).decode()

        candidates = [call for call in self._calls if index is None or call.index == index]
        call = next((call for call in candidates if call_id and call.id == call_id), None)
        if not call and candidates and not candidates[-1].is_followed_by_another(call_id, name, arguments):
            call = candidates[-1]
        if not call:
            call = _PartialCall(index, call_id)
            self._calls.append(call)
        call.name = call.name or name
        if arguments:
            self._keep(arguments, call.fragments)
        if extra := fragment.get("extra_content"):
            call.extras["extra_content"] = extra

    def _keep(self, piece: object, pieces: list[str]) -> None:
        if not isinstance(piece, str):
            raise TypeError(piece)
        self.written += len(piece)
        pieces.append(piece)

    def _finished_calls(self) -> list[ToolCall]:
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            call_id = call.id if call.id and call.id not in calls else f"call_{uuid.uuid4().hex[:24]}"
            calls[call_id] = ToolCall(call_id, call.name, call.arguments, call.extras)
        return list(calls.values())


def _count(tokens: Any) -> int:
    return min(max(int(tokens or 0), 0), 10_000_000)


def _is_json(text: str, *, partial: bool = False) -> bool:
    try:
        pydantic_core.from_json(text, allow_partial=partial)
    except ValueError:
        return False
    return True


def _is_cut_off(arguments: str) -> bool:
    """The start of good JSON. Arguments that are plain wrong are the model's to correct instead."""
    return not _is_json(arguments) and _is_json(arguments, partial=True)
