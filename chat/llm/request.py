import re
from collections.abc import AsyncGenerator, Sequence
from typing import Any

from chat.core.messages import Message, Reply
from chat.core.model import Model

OPENAI_MODEL_NAME = re.compile(r"(openai/)?(gpt-(?!oss)|o\d|chatgpt-)")


def stream_reply(
    model: Model, messages: Sequence[Message], tools: Sequence[dict[str, Any]] = (), **options: Any
) -> AsyncGenerator[str | Reply]:
    """Yield the text piece by piece, then the whole `Reply`. Closing the generator cancels the request."""
    from chat.llm.client import send  # A site with no model never pays for importing openai.

    return send(model, _request(model, messages, tools) | options)


def _request(model: Model, messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    # OpenAI's models refuse max_tokens, and several other servers know no other name for it.
    token_cap = "max_completion_tokens" if OPENAI_MODEL_NAME.match(model.name) else "max_tokens"
    request = {
        "model": model.name,
        "messages": messages,
        "tools": tools or None,
        "temperature": model.temperature,
        "top_p": model.top_p,
        token_cap: model.max_tokens,
        # This model takes tools only with its reasoning off; other servers may reject the parameter.
        "reasoning_effort": "none" if tools and "gpt-6-luna" in model.name else None,
        "stream_options": {"include_usage": True},
    }
    return {name: value for name, value in request.items() if value is not None}
