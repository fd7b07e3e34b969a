"""The Chat Completions API, in any of the dialects that "OpenAI-compatible" servers speak."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import orjson

from chat.core.messages import Message, ToolCall
from chat.llm.assembler import Assembler, is_json
from chat.llm.responses import EXTRAS_OF_RESPONSES


def body_of(request: dict[str, Any]) -> dict[str, Any]:
    return request | {"messages": [_as_sent(message) for message in request["messages"]]}


def _as_sent(message: Message) -> Message:
    sent = {name: value for name, value in message.items() if name not in EXTRAS_OF_RESPONSES}
    if isinstance(details := sent.get("reasoning_details"), list):  # Stored conversations may hold fragments.
        sent["reasoning_details"] = _whole_blocks([each for each in details if isinstance(each, dict)])
    return sent


def _whole_blocks(fragments: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """OpenRouter streams a block of reasoning in fragments under one index, and its signature is of the whole."""
    blocks: dict[object, dict[str, Any]] = {}
    for place, fragment in enumerate(fragments):
        is_whole = fragment.get("index") is None or fragment.get("type") == "reasoning.encrypted"
        block = blocks.setdefault(place if is_whole else f"{fragment.get('type')} {fragment['index']}", {})
        for name, value in fragment.items():
            if name in ("text", "summary") and isinstance(value, str):
                block[name] = f"{block.get(name) or ''}{value}"
            elif value or name not in block:
                block[name] = value
    return list(blocks.values())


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
        return self.fragments[-1] if cumulative and not is_json(joined) else joined

    def is_followed_by_another(self, call_id: str, name: str, arguments: str) -> bool:
        """Whether a fragment at this call's index begins a new call. Servers repeat names, and omit or renew ids."""
        if not (name and self.name) or (call_id and call_id == self.id):
            return False
        return name != self.name or bool(self.fragments and (call_id or arguments) and is_json(self.arguments))


class ChatAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._partial_calls: list[_PartialCall] = []
        self._reasoning: list[str] = []
        self._details: list[dict[str, Any]] = []
        self._extra_content: object = None

    def _calls(self) -> Iterable[ToolCall]:
        return (ToolCall(call.id, call.name, call.arguments, call.extras) for call in self._partial_calls)

    def _extras(self) -> dict[str, Any]:
        extras = {
            "reasoning_content": "".join(self._reasoning),
            "reasoning_details": _whole_blocks(self._details),
            "extra_content": self._extra_content,
        }
        return {name: value for name, value in extras.items() if value}

    def _read_end(self) -> None:
        super()._read_end()
        self._finish_reason = self._finish_reason or "stop"

    def _read_event(self, event: dict[str, Any]) -> None:
        if usage := event.get("usage"):
            self._count(usage.get("prompt_tokens"), usage.get("completion_tokens"), usage.get("total_tokens"))
        if choices := event.get("choices"):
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
            self._details += [dict(fragment) for fragment in details]
        if extra := delta.get("extra_content"):
            self._extra_content = extra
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

        candidates = [call for call in self._partial_calls if index is None or call.index == index]
        call = next((call for call in candidates if call_id and call.id == call_id), None)
        if not call and candidates and not candidates[-1].is_followed_by_another(call_id, name, arguments):
            call = candidates[-1]
        if not call:
            call = _PartialCall(index, call_id)
            self._partial_calls.append(call)
        call.name = call.name or name
        if arguments:
            self._keep(arguments, call.fragments)
        if extra := fragment.get("extra_content"):
            call.extras["extra_content"] = extra
