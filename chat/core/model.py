from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from django.conf import settings

from chat.core.providers import PROVIDERS, Provider, provider_at

OPENAI_URL = PROVIDERS["openai"].address
OWN_PARAMETERS = ("model", "messages", "input", "tools", "stream", "store")
"""No connection may add or drop these."""

Fault = Literal["refused", "unknown_host", "tls", "timeout", "dropped", "not_a_stream", "context"]


class ModelError(Exception):
    """The model gave no usable answer. The text is the real cause: for the operator, never for a visitor."""

    def __init__(
        self,
        cause: str,
        *,
        code: str = "model_unavailable",
        status: int | None = None,
        fault: Fault | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(cause)
        self.code = code
        self.status = status
        self.fault = fault
        """What went wrong, where no status says it."""
        self.retry_after = retry_after


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str
    base_url: str = OPENAI_URL
    api_key: str = field(default="", repr=False)
    provider: str = ""
    """The name of a preset. If this, `api` or `context_tokens` is not given, the address decides."""
    api: str = ""
    context_tokens: int | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Added to each request. None drops one."""
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    metered: bool = True
    """Whether its tokens count against the site's daily budget."""

    @classmethod
    def from_environment(cls) -> Self | None:
        if not (settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL or settings.MODEL_PROVIDER):
            return None
        return cls(
            name=settings.OPENAI_MODEL,
            base_url=settings.OPENAI_BASE_URL or PROVIDERS[settings.MODEL_PROVIDER or "openai"].address,
            api_key=settings.OPENAI_API_KEY,
            provider=settings.MODEL_PROVIDER,
            api=settings.MODEL_API,
            context_tokens=settings.MODEL_CONTEXT_TOKENS or None,
            parameters=settings.MODEL_PARAMETERS,
        )

    @property
    def preset(self) -> Provider:
        return PROVIDERS.get(self.provider) or provider_at(self.base_url)

    @property
    def api_in_use(self) -> str:
        return self.api or self.preset.api

    @property
    def context_in_use(self) -> int | None:
        return self.context_tokens or self.preset.context_tokens
