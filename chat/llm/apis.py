"""The seam between a request, which has the shape of Chat Completions, and the API in which it is sent."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chat.llm import chat_completions, responses
from chat.llm.assembler import Assembler


class Api(NamedTuple):
    path: str
    wishes: dict[str, Any]
    """Parameters that we like to send, and can do without."""
    body_of: Callable[[dict[str, Any]], dict[str, Any]]
    assembler: Callable[[], Assembler]


APIS = {
    "chat": Api(
        "/chat/completions",
        {"stream_options": {"include_usage": True}},
        chat_completions.body_of,
        chat_completions.ChatAssembler,
    ),
    "responses": Api(
        "/responses",
        {"include": ["reasoning.encrypted_content"]},
        responses.body_of,
        responses.ResponsesAssembler,
    ),
}
