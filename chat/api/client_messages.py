"""Messages and tools as OpenAI clients write them."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from chat.core.messages import Message

MAX_MESSAGES = 2000
MAX_TOOLS = 128


class Open(BaseModel):
    """What we do not know is kept, because a provider may want it back."""

    model_config = ConfigDict(extra="allow")


class Named(Open):
    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")


class Function(Named):
    description: str | None = None
    parameters: dict[str, Any] | None = None


class CalledFunction(Named):
    arguments: str


class Call(Open):
    id: str
    type: Literal["function"] = "function"
    function: CalledFunction


class ClientMessage(Open):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | None = None
    tool_calls: list[Call] | None = None
    tool_call_id: str | None = None

    @field_validator("content", mode="before")
    @classmethod
    def _join_parts(cls, content: object) -> object:
        if not isinstance(content, list):
            return content
        if not all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in content):
            raise ValueError("only text is supported")
        return "\n".join(part["text"] for part in content)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.content is None and not (self.role == "assistant" and self.tool_calls):
            raise ValueError("content is required")
        if self.role == "tool" and not self.tool_call_id:
            raise ValueError("a tool's message needs a tool_call_id")
        return self

    def as_sent(self) -> Message:
        return {"content": None} | self.model_dump(exclude_none=True)


def split_instructions(messages: list[ClientMessage]) -> tuple[str, list[Message]]:
    """The system messages as one text, which is all that some servers accept, and the other messages."""
    instructions, others = [], []
    for message in messages:
        if message.role in ("system", "developer"):
            instructions.append(message.content or "")
        else:
            others.append(message.as_sent())
    return "\n\n".join(instructions), others
