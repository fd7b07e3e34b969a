from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from chat.context import Context
from chat.frames import Frame
from chat.llm import Model
from chat.tools.base import Tool

if TYPE_CHECKING:
    from chat.exchange import Exchange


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
