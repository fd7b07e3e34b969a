"""Who answers, and the turn that they answer."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from chat.core.context import Context
from chat.core.frames import Frame
from chat.core.messages import Message, Reply, ToolCall
from chat.core.model import Model
from chat.core.tool import Tool
from chat.core.verdict import Search


@dataclass(frozen=True, kw_only=True)
class Agent:
    name: str
    title: str = ""
    description: str = ""
    public: bool = True
    prompt: Callable[[Context], str] = lambda context: ""
    model: Model | None = None
    tools: Sequence[Tool] = ()
    finds_events: bool = False
    """The built-in assistant gives it a head start, and answers for it when no model does."""
    script: Callable[["Exchange"], AsyncGenerator[Frame]] | None = None
    """A flow, which answers in place of a model."""

    @property
    def kind(self) -> Literal["flow", "model", "builtin"]:
        return "flow" if self.script else "builtin" if self.finds_events and not self.model else "model"


@dataclass(kw_only=True)
class Exchange:
    """One turn's work in progress: a transport fills in the first half, and `run_turn` the second."""

    agent: Agent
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
    flow_searches: list[Search] = field(default_factory=list)
    """Unlike a tool's, these leave no trace in the messages."""
    unanswered: bool = False
    """The reply was that the site does not know."""

    @property
    def conversation(self) -> list[Message]:
        return [*self.history, *self.messages]

    def count(self, reply: Reply) -> None:
        self.prompt_tokens += reply.prompt_tokens
        self.completion_tokens += reply.completion_tokens
        self.cut_short = reply.cut_short
