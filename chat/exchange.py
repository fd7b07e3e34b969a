from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from chat.context import Context
from chat.messages import Message, Reply, ToolCall

if TYPE_CHECKING:
    from chat.agents import Agent


@dataclass(kw_only=True)
class Exchange:
    """One turn's work in progress: a transport fills in the first half, and `run_turn` the second."""

    agent: "Agent"
    context: Context
    history: list[Message]
    messages: list[Message]
    """This turn's messages: at first the visitor's, or none for a flow's opening."""
    instructions: str = ""
    """The caller's own, to follow the agent's prompt."""
    conversation_id: str = ""
    state: dict[str, Any] = field(default_factory=dict)
    """What a flow keeps. It is stored only if the turn completes."""
    search: dict[str, Any] | None = None
    """Arguments that the visitor chose on the page, to be searched as they are."""
    client_tools: Sequence[dict[str, Any]] = ()
    """Tools that the caller runs itself. A call to one ends the turn."""
    options: dict[str, Any] = field(default_factory=dict)
    """Further parameters for the model's requests."""

    client_calls: list[ToolCall] = field(default_factory=list)
    model_name: str = ""
    failure: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cut_short: bool = False
    allow_feedback: bool = True

    @property
    def conversation(self) -> list[Message]:
        return [*self.history, *self.messages]

    def count(self, reply: Reply) -> None:
        self.prompt_tokens += reply.prompt_tokens
        self.completion_tokens += reply.completion_tokens
        self.cut_short = reply.cut_short
