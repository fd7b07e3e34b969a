"""The Responses API. Requests and conversations have the shape of Chat Completions, and are translated here."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

from chat.core.messages import Message, ToolCall
from chat.llm.assembler import Assembler, reported

EXTRAS_OF_RESPONSES = ("output_items", "phase")
PASSED_ON = ("model", "temperature", "top_p", "include")
REPLAYED = ("reasoning", "message", "function_call")
LEAST_TOKEN_CAP = 16
ENDS = ("response.completed", "response.incomplete", "response.failed")
SIGNS_OF_NO_WORK = ("keepalive", "ping", "response.in_progress", "response.queued")

Item = dict[str, Any]


def body_of(request: dict[str, Any]) -> dict[str, Any]:
    """The API has no `stop`, `seed` or penalties."""
    body = {name: request[name] for name in PASSED_ON if name in request}
    body |= {"input": list(_input(request["messages"])), "store": False}
    if tools := request.get("tools"):
        # Unless told otherwise it makes schemas strict, and then a model must fill in every parameter.
        body["tools"] = [{"type": "function", "parameters": None, "strict": False, **t["function"]} for t in tools]
    if choice := request.get("tool_choice"):
        body["tool_choice"] = choice if isinstance(choice, str) else {"type": "function", **choice["function"]}
    if cap := request.get("max_completion_tokens") or request.get("max_tokens"):
        body["max_output_tokens"] = max(cap, LEAST_TOKEN_CAP)
    if effort := request.get("reasoning_effort"):
        body["reasoning"] = {"effort": effort}
    if form := request.get("response_format"):
        schema = form.get("json_schema")
        body["text"] = {"format": {"type": "json_schema", **schema} if isinstance(schema, dict) else form}
    return body


def _input(messages: list[Message]) -> Iterator[Item]:
    asked_at = max((place for place, message in enumerate(messages) if message["role"] == "user"), default=0)
    for place, message in enumerate(messages):
        if message["role"] == "tool":
            yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        else:
            # Only this turn's reasoning goes back: it is long, and only the account that made it can read it.
            yield from (place > asked_at and _as_written(message)) or _translated(message)


def _translated(message: Message) -> Iterator[Item]:
    if message.get("content") or not message.get("tool_calls"):
        # OpenAI can do without the type, and llama.cpp cannot.
        yield {"type": "message"} | {name: message[name] for name in ("role", "content", "phase") if name in message}
    for call in message.get("tool_calls") or ():
        function = call["function"]
        yield {
            "type": "function_call",
            "call_id": call["id"],
            "name": function["name"],
            "arguments": function["arguments"],
        }


def _as_written(message: Message) -> list[Item]:
    """The model's own items with their reasoning, unless one of its calls has been changed or left out since."""
    given = message.get("output_items")
    if not (isinstance(given, list) and all(isinstance(item, dict) and item.get("type") in REPLAYED for item in given)):
        return []
    made = [(item.get("call_id"), item.get("arguments")) for item in given if item["type"] == "function_call"]
    kept = [(call["id"], call["function"]["arguments"]) for call in message.get("tool_calls") or ()]
    return given if made == kept else []


class ResponsesAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Item] = []

    def _calls(self) -> Iterable[ToolCall]:
        return (
            ToolCall(str(item.get("call_id") or ""), str(item.get("name") or ""), str(item.get("arguments") or "{}"))
            for item in self._of_type("function_call")
        )

    def _extras(self) -> dict[str, Any]:
        phases = [item["phase"] for item in self._of_type("message") if item.get("phase")]
        extras: dict[str, Any] = {"phase": phases[-1]} if phases else {}
        reasoning = self._of_type("reasoning")
        if reasoning and self._of_type("function_call") and all(item.get("encrypted_content") for item in reasoning):
            extras["output_items"] = self._items
        return extras

    def _of_type(self, kind: str) -> list[Item]:
        return [item for item in self._items if item["type"] == kind]

    def _read_event(self, event: dict[str, Any]) -> None:
        kind = event["type"]
        if kind not in SIGNS_OF_NO_WORK:
            self.last_heard = time.monotonic()
        if kind in ("response.output_text.delta", "response.refusal.delta"):
            self._keep(event["delta"], self._text)
        elif kind.endswith(".delta"):
            self.written += len(event.get("delta") or "")
        elif kind == "response.output_item.done":
            self._read_items([event["item"]])
        elif kind == "error":
            raise reported({name: event.get(name) for name in ("code", "message", "param")})
        elif kind in ENDS:
            self._read_response(event["response"], kind)

    def _read_items(self, items: list[Item]) -> None:
        self._items += [item for item in items if item["type"] in REPLAYED]

    def _read_response(self, response: dict[str, Any], kind: str) -> None:
        if usage := response.get("usage"):
            self._count(usage.get("input_tokens"), usage.get("output_tokens"), usage.get("total_tokens"))
        if kind == "response.failed":
            raise reported(response.get("error"))
        # Some servers announce an item only here, or a text only in its item.
        announced = {item["type"] for item in self._items}
        self._read_items([item for item in response.get("output") or () if item["type"] not in announced])
        if not self._text:
            for part in (part for item in self._of_type("message") for part in item.get("content") or ()):
                self._keep(part.get("text") or part.get("refusal") or "", self._text)
        self.is_done, self._finish_reason = True, "stop"
        if "incomplete" in (kind.removeprefix("response."), response.get("status")):
            reason = (response.get("incomplete_details") or {}).get("reason")
            self._finish_reason = "content_filter" if reason == "content_filter" else "length"
