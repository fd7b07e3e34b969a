from dataclasses import dataclass, field
from typing import Any


@dataclass
class Context:
    """What events and conditions know of a conversation."""

    text: str = ""
    """The visitor's last message; empty in the opening turn."""
    messages: list[dict[str, Any]] = field(default_factory=list)
    """The history up to and including that message, ready for a model."""
    data: dict[str, Any] = field(default_factory=dict)
    """Saved with the conversation when the turn completes. It holds only what JSON can."""
    state: str = ""
    """The name of the state being left, for a condition, or entered, for an event."""
    conversation_id: str = ""
