import re
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from django.conf import settings

from chat.messages import Message, Reply

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_MODEL_NAME = re.compile(r"(openai/)?(gpt-(?!oss)|o\d|chatgpt-)")


class ModelError(Exception):
    """The model gave no usable answer. The text is the real cause: for the operator, never for a visitor."""

    def __init__(self, cause: str, *, code: str = "model_unavailable", status: int | None = None) -> None:
        super().__init__(cause)
        self.code = code
        self.status = status


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str
    base_url: str = OPENAI_URL
    api_key: str = field(default="", repr=False)
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    metered: bool = True
    """Whether its tokens count against the site's daily budget."""

    @classmethod
    def from_environment(cls) -> Self | None:
        if not (settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL):
            return None
        base_url = settings.OPENAI_BASE_URL or OPENAI_URL
        return cls(name=settings.OPENAI_MODEL, base_url=base_url, api_key=settings.OPENAI_API_KEY)

    def stream(
        self, messages: Sequence[Message], tools: Sequence[dict[str, Any]] = (), **options: Any
    ) -> AsyncGenerator[str | Reply]:
        """Yield the text piece by piece, then the whole `Reply`. Closing the generator cancels the request."""
        from chat.llm.client import stream_reply

        return stream_reply(self, self._request(messages, tools) | options)

    def _request(self, messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
        # OpenAI's models refuse max_tokens, and several other servers know no other name for it.
        token_cap = "max_completion_tokens" if OPENAI_MODEL_NAME.match(self.name) else "max_tokens"
        request = {
            "model": self.name,
            "messages": messages,
            "tools": tools or None,
            "temperature": self.temperature,
            "top_p": self.top_p,
            token_cap: self.max_tokens,
            # This model takes tools only with its reasoning off; other servers may reject the parameter.
            "reasoning_effort": "none" if tools and "gpt-6-luna" in self.name else None,
            "stream_options": {"include_usage": True},
        }
        return {name: value for name, value in request.items() if value is not None}
