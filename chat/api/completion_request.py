"""The body of a request for a chat completion."""

from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from chat.agents import Agent
from chat.api.client_messages import MAX_MESSAGES, MAX_TOOLS, ClientMessage, Function, Named

PASSED_ON = {"temperature", "top_p", "stop", "seed", "presence_penalty", "frequency_penalty", "response_format"}


class ClientTool(BaseModel):
    type: Literal["function"] = "function"
    function: Function


class ChosenTool(BaseModel):
    type: Literal["function"] = "function"
    function: Named


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel):
    """Parameters that are not here are ignored, because clients send many that mean nothing to an agent."""

    model: str
    messages: list[ClientMessage] = Field(max_length=MAX_MESSAGES)
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    tools: list[ClientTool] | None = Field(None, max_length=MAX_TOOLS)
    tool_choice: Literal["auto", "none", "required"] | ChosenTool | None = None
    n: Literal[1] | None = None
    user: str | None = None
    max_tokens: int | None = Field(None, ge=1, lt=2**31)
    max_completion_tokens: int | None = Field(None, ge=1, lt=2**31)
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    stop: str | list[str] | None = None
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    response_format: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _chooses_among_its_tools(self) -> Self:
        names = [tool.function.name for tool in self.tools or ()]
        chosen = self.tool_choice
        if (chosen == "required" and not names) or (
            isinstance(chosen, ChosenTool) and chosen.function.name not in names
        ):
            raise ValueError("tool_choice: it must choose among `tools`")
        return self

    @property
    def forces_a_tool(self) -> bool:
        return self.tool_choice not in (None, "auto", "none")

    @property
    def wants_json(self) -> bool:
        return bool(self.response_format and self.response_format.get("type", "text") != "text")

    def client_tools(self) -> list[dict[str, Any]]:
        return [] if self.tool_choice == "none" else [tool.model_dump(exclude_none=True) for tool in self.tools or ()]

    def model_options(self) -> dict[str, Any]:
        return self.model_dump(
            include=PASSED_ON | ({"tool_choice"} if self.forces_a_tool else set()), exclude_none=True
        )

    def adjust(self, agent: Agent) -> Agent:
        """A client may lower the agent's token cap, and may insist on JSON or on a tool of its own."""
        if agent.model:
            caps = [cap for cap in (agent.model.max_tokens, self.max_tokens, self.max_completion_tokens) if cap]
            agent = replace(agent, model=replace(agent.model, max_tokens=min(caps, default=None)))
        if self.forces_a_tool or self.wants_json:  # The built-in assistant could stand in for neither.
            agent = replace(agent, finds_events=False)
        return replace(agent, tools=()) if self.forces_a_tool else agent
