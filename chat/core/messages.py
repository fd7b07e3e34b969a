"""A conversation's memory is a list of messages in the Chat Completions format."""

import uuid
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

Message = dict[str, Any]

OWN_CALL_PREFIX = "builtin_"


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON as it was written, so perhaps not valid."""
    extras: dict[str, Any] = field(default_factory=dict)
    """What the provider wants back unchanged, such as Gemini's signature."""

    @classmethod
    def of_our_own(cls, name: str, arguments: dict[str, Any]) -> Self:
        """A call that no model made."""
        return cls(OWN_CALL_PREFIX + uuid.uuid4().hex[:16], name, orjson.dumps(arguments).decode())

    def parsed_arguments(self) -> dict[str, Any] | None:
        """None unless they are a JSON object."""
        try:
            arguments = orjson.loads(self.arguments)
        except ValueError:
            return None
        return arguments if isinstance(arguments, dict) else None

    def as_sent(self) -> dict[str, Any]:
        # Servers refuse a whole conversation that holds unreadable arguments.
        function = {"name": self.name, "arguments": "{}" if self.parsed_arguments() is None else self.arguments}
        return {"id": self.id, "type": "function", "function": function, **self.extras}


@dataclass
class Reply:
    """One whole answer of a model or of the built-in assistant."""

    text: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cut_short: bool = False

    def as_message(self) -> Message:
        if not self.calls:
            return {"role": "assistant", "content": self.text, **self.extras}
        calls = [call.as_sent() for call in self.calls]
        return {"role": "assistant", "content": self.text or None, "tool_calls": calls, **self.extras}


def tool_message(call: ToolCall, result: object) -> Message:
    return {"role": "tool", "tool_call_id": call.id, "content": orjson.dumps(result).decode()}
