"""Fit a request into a model's context. Some servers would otherwise cut off its start, prompt and all."""

import re
from collections.abc import Sequence
from typing import Any

import orjson

from chat.core.messages import Message
from chat.core.model import Model, ModelError
from chat.llm import memory

TOKEN = re.compile(r" ?[A-Za-z]{1,7}|[!-/:-@\[-`{-~]{1,2}|[^ ]")
"""About what a small vocabulary makes one token of. Larger ones need fewer."""
TOKENS_A_MESSAGE = 8
TOKENS_FOR_TOOLS = 100
"""A server adds words of its own on how to call them."""
TOKENS_FOR_REPLY = 512
SHORTEST_RESULT = 200
CUT = "… [The rest did not fit.]"


def fitted(model: Model, messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> list[Message]:
    """Earlier turns lose their lookups and then go, oldest first. After that this turn's results are cut."""
    if not (context := model.context_in_use):
        return list(messages)
    prompt = [message for message in messages[:1] if message["role"] == "system"]
    *earlier, this_turn = memory.turns(list(messages[len(prompt) :])) or [[]]
    room = context - min(model.max_tokens or TOKENS_FOR_REPLY, context // 4) - _tokens_of(prompt)
    if tools:
        room -= TOKENS_FOR_TOOLS + tokens_in(orjson.dumps(tools).decode())

    while (needed := _tokens_of(this_turn)) > room:
        if not (shorter := _with_longest_result_cut(this_turn)):
            cause = f"The request needs a context of about {context + needed - room} tokens, and has {context}."
            raise ModelError(cause, fault="context")
        this_turn = shorter
    room -= needed
    kept = [this_turn]
    for turn in reversed(earlier):
        fitting = turn if _tokens_of(turn) <= room else memory.words_only(turn)
        if (room := room - _tokens_of(fitting)) < 0:
            break
        kept.append(fitting)
    return prompt + [message for turn in reversed(kept) for message in turn]


def tokens_in(text: str) -> int:
    return len(TOKEN.findall(text))


def _tokens_of(messages: list[Message]) -> int:
    return sum(
        TOKENS_A_MESSAGE
        + tokens_in(f"{message.get('content') or ''}{message.get('reasoning_content') or ''}")
        + sum(TOKENS_A_MESSAGE + tokens_in(str(call["function"])) for call in message.get("tool_calls") or ())
        for message in messages
    )


def _with_longest_result_cut(turn: list[Message]) -> list[Message] | None:
    longest = max(turn, key=_length_of_result, default=None)
    if not longest or (length := _length_of_result(longest)) <= SHORTEST_RESULT:
        return None
    cut = longest | {"content": longest["content"][: -(length // 5 + len(CUT))] + CUT}
    return [cut if message is longest else message for message in turn]


def _length_of_result(message: Message) -> int:
    """A result is always the end of its message. Nobody's own words are cut."""
    content = message.get("content") or ""
    if message["role"] == "user":
        return len(content.partition(memory.RESULT_FOLLOWS)[2])
    return len(content) if message["role"] == "tool" else 0
