"""What events yield and conditions return."""

from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Message:
    text: str
    allow_feedback: bool = True


@dataclass(frozen=True)
class StreamingMessage:
    """One message, shown piece by piece as `generator` yields its text."""

    generator: AsyncIterable[str] | Iterable[str]
    allow_feedback: bool = True


@dataclass(frozen=True)
class EventCards:
    """A result of `search_events`, some of its rows, or events' ids. The site draws the cards from its own rows."""

    events: Mapping[str, Any] | Sequence[Mapping[str, Any] | int]


@dataclass(frozen=True)
class QuickReplies:
    """Buttons, each of which sends its text as the visitor's message."""

    replies: Sequence[str]


@dataclass(frozen=True)
class Condition:
    """It holds if `score` is above 0. True and False count as 1 and 0."""

    score: float


Output = Message | StreamingMessage | EventCards | QuickReplies
