"""What a model reads of the results of the site's tools: this turn's in brief, and the gist of earlier ones."""

from collections.abc import Mapping
from contextlib import suppress

import orjson

from chat.core.messages import OWN_CALL_PREFIX, Message
from chat.core.tool import Tool
from chat.llm import memory
from chat.tools.shortening import gist_of

TURNS_WITH_RESULTS = 3
REDONE = "(Your own call replaced it.)"


def this_turn(messages: list[Message], tools: Mapping[str, Tool]) -> list[Message]:
    names = _names_called(messages)
    redone = _redone(names)
    return [
        message | {"content": REDONE}
        if message.get("tool_call_id") in redone
        else _shortened(message, _tool_of(message, names, tools), to_gist=False)
        for message in messages
    ]


def earlier_turns(history: list[Message], tools: Mapping[str, Tool]) -> list[Message]:
    """Calls to tools that are not among `tools` are a caller's own, and stay as they are."""
    kept, with_results = [], 0
    for turn in reversed(memory.turns(history)):
        names = _names_called(turn)
        with_results += bool(names)
        if with_results > TURNS_WITH_RESULTS and all(name in tools for name in names.values()):
            kept.append(memory.words_only(turn))
            continue
        redone = _redone(names)
        kept.append(
            [
                _shortened(message, _tool_of(message, names, tools), to_gist=True)
                for message in turn
                if not redone & {message.get("tool_call_id"), *_names_called([message])}
            ]
        )
    return [message for turn in reversed(kept) for message in turn]


def _names_called(turn: list[Message]) -> dict[str, str]:
    """By the id of each call, in order."""
    return {call["id"]: call["function"]["name"] for message in turn for call in message.get("tool_calls") or ()}


def _tool_of(message: Message, names: dict[str, str], tools: Mapping[str, Tool]) -> Tool | None:
    return tools.get(names.get(message.get("tool_call_id", ""), ""))


def _redone(names: dict[str, str]) -> set[str]:
    """The site's own lookups after which the same tool was called again, so that other cards replaced theirs."""
    last = {name: call_id for call_id, name in names.items()}
    return {call_id for call_id, name in names.items() if call_id.startswith(OWN_CALL_PREFIX) and last[name] != call_id}


def _shortened(message: Message, tool: Tool | None, *, to_gist: bool) -> Message:
    if tool and (shorten := (tool.gist or gist_of) if to_gist else tool.brief):
        # An error has another shape, and so may a result that a client of /v1 wrote.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            return message | {"content": orjson.dumps(shorten(orjson.loads(message["content"]))).decode()}
    return message
