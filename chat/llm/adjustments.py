"""What some servers want otherwise, each with the words in which they refuse a request that lacks it.

A model's name says nothing here: a deployment or a proxy may call it anything, and new ones keep coming.
"""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from chat.core.messages import Message

Request = dict[str, Any]

UNSUPPORTED = (
    r"unsupported|(not|n't) support|unrecogni[sz]ed|unknown (name|parameter|field)|not (permitted|allowed)"
    r"|extra_forbidden|deprecated"
)
REASONING = ("reasoning_content", "reasoning_details", "extra_content")
OPTIONAL = {
    **{name: name for name in ("temperature", "top_p", "stop", "seed", "presence_penalty", "frequency_penalty")},
    "stream_options": "stream_options|include_usage",
    "reasoning_effort": r"reasoning[._]effort|'reasoning'",
    "include": "encrypted.content",
}
"""Parameters that a reply can do without, each with what a refusal calls it."""


class Adjustment(NamedTuple):
    asked_for_by: tuple[str, ...]
    """Patterns that a refusal matches, all of them."""
    change: Callable[[Request], Request]
    suits_any_conversation: bool = True


def adjusted(request: Request, names: Collection[str]) -> Request:
    for name, adjustment in ADJUSTMENTS.items():
        if name in names:
            request = adjustment.change(request)
    return request


def asked_for(refusal: str) -> Iterator[str]:
    # A server that refuses its own model's call quotes that call, whose words say nothing of our request.
    for name in ["nullable_arguments"] if "tool_use_failed" in refusal else ADJUSTMENTS:
        if all(re.search(pattern, refusal, re.IGNORECASE) for pattern in ADJUSTMENTS[name].asked_for_by):
            yield name


def _tools_without_reasoning(request: Request) -> Request:
    return request | {"reasoning_effort": "none"} if "tools" in request else request


def _max_completion_tokens(request: Request) -> Request:
    return {"max_completion_tokens" if name == "max_tokens" else name: value for name, value in request.items()}


def _nullable_arguments(request: Request) -> Request:
    tools = [
        tool | {"function": {name: _nullable(value) for name, value in tool["function"].items()}}
        for tool in request.get("tools", ())
    ]
    return request | {"tools": tools} if tools else request


def _nullable(schema: Any) -> Any:
    """Its optional properties also take null."""
    if not (isinstance(schema, dict) and isinstance(schema.get("properties"), dict)):
        return schema
    required = schema["required"] if isinstance(schema.get("required"), list) else []
    properties = {name: each if name in required else _or_null(each) for name, each in schema["properties"].items()}
    return schema | {"properties": properties}


def _or_null(schema: Any) -> Any:
    if isinstance(schema, dict) and isinstance(schema.get("type"), str) and not {"enum", "const"} & schema.keys():
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def _with_reasoning_content(message: Message) -> Message:
    return {"reasoning_content": ""} | message if message["role"] == "assistant" else message


def _without_reasoning(message: Message) -> Message:
    calls = [_without(call, *REASONING) for call in message.get("tool_calls") or ()]
    return _without(message, *REASONING) | ({"tool_calls": calls} if calls else {})


def _with_short_call_ids(message: Message) -> Message:
    if message["role"] == "tool":
        return message | {"tool_call_id": _short(message["tool_call_id"])}
    calls = [call | {"id": _short(call["id"])} for call in message.get("tool_calls") or ()]
    return message | {"tool_calls": calls} if calls else message


def _short(call_id: str) -> str:
    return call_id if re.fullmatch("[A-Za-z0-9]{9}", call_id) else hashlib.sha256(call_id.encode()).hexdigest()[:9]


def _without(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


def _each_message(change: Callable[[Message], Message]) -> Callable[[Request], Request]:
    return lambda request: request | {"messages": [change(message) for message in request["messages"]]}


def _dropping(name: str) -> Callable[[Request], Request]:
    return lambda request: _without(request, name)


# In the order in which they are tried and applied, so that a later one can undo an earlier one.
ADJUSTMENTS = {
    "tools_without_reasoning": Adjustment(("tools", "reasoning_effort"), _tools_without_reasoning),
    "max_completion_tokens": Adjustment(("max_tokens", "max_completion_tokens"), _max_completion_tokens),
    "nullable_arguments": Adjustment(("tool_use_failed|validation failed|schema", "null"), _nullable_arguments),
    "short_call_ids": Adjustment(("tool call id", "length of 9"), _each_message(_with_short_call_ids)),
    "reasoning_content": Adjustment(
        ("reasoning_content", "missing|passed back|required"), _each_message(_with_reasoning_content)
    ),
    # It also removes the server's own reasoning, which other conversations may need.
    "no_foreign_reasoning": Adjustment(
        ("|".join(REASONING), UNSUPPORTED), _each_message(_without_reasoning), suits_any_conversation=False
    ),
    **{
        f"no_{name}": Adjustment((rf"(?<!\w)({called})(?!\w)", UNSUPPORTED), _dropping(name))
        for name, called in OPTIONAL.items()
    },
}
