from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils.translation import get_language


def primary_language(tag: str) -> str:
    return tag.partition("-")[0].lower()


@dataclass(frozen=True)
class Context:
    """What assistants and tools know of the visitor."""

    now: datetime
    """In the visitor's zone. It settles what "today" and "upcoming" mean, and nothing else."""
    base_url: str
    """The site's address as the visitor reaches it, with no slash at the end."""
    location: str | None = None
    """The "latitude,longitude" that the visitor chose to share."""
    pinned: dict[str, Any] = field(default_factory=dict)
    """Search parameters that an embedding page has fixed."""
    language: str = field(default_factory=lambda: primary_language(get_language() or ""))
    """The browser's, such as "pt"."""
