from dataclasses import dataclass, field
from typing import Self

from django.conf import settings

OPENAI_URL = "https://api.openai.com/v1"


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
