"""Agents and tools that are written in Python."""

from collections.abc import Callable, Sequence

from chat.agents.definition import Definition
from chat.agents.events import DEFAULT_AGENT, events_agent
from chat.core.agent import Agent
from chat.core.tool import Tool
from chat.models.validators import is_valid_name, validate_name
from chat.tools.answers import staff_answers
from chat.tools.events import event_details, event_search
from chat.tools.functions import as_tool

python_agents: dict[str, Callable[[], Agent]] = {DEFAULT_AGENT: events_agent}
python_tools: dict[str, Tool] = {tool.name: tool for tool in (event_search, event_details, staff_answers)}


def register_agent(
    name: str,
    *,
    prompt: str = "",
    tools: Sequence[Tool | Callable[..., object]] = (),
    title: str = "",
    description: str = "",
    public: bool = False,
    connection: str = "",
    temperature: float | None = None,
    top_p: float | None = None,
    max_tokens: int | None = None,
) -> None:
    """Define an agent. A tool is a `Tool`, or a typed function with a docstring."""
    if not is_valid_name(name):
        raise ValueError(f"{name!r} cannot name an agent. {validate_name.message}")
    if name in python_agents:
        raise ValueError(f"There is already an agent called {name}.")
    made = [_made(tool) for tool in tools]
    if len({tool.name for tool in made}) < len(made):
        raise ValueError(f"Two tools of the agent {name} have the same name.")
    definition = Definition(
        name=name,
        title=title,
        description=description,
        public=public,
        prompt=prompt,
        connection=connection,
        temperature=temperature,
        top_p=top_p,
        max_tokens=max_tokens,
        tools=made,
    )
    python_agents[name] = definition.build


def register_tool(tool: Tool | Callable[..., object]) -> None:
    """Offer a tool to the agents that are defined in the admin."""
    made = _made(tool)
    if python_tools.setdefault(made.name, made) is not made:
        raise ValueError(f"There is already a tool called {made.name}.")


def _made(tool: Tool | Callable[..., object]) -> Tool:
    return tool if isinstance(tool, Tool) else as_tool(tool)
