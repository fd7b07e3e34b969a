"""The agents that the admin defines."""

from dataclasses import replace
from functools import lru_cache

from chat.agents.definition import Definition
from chat.agents.registration import python_tools
from chat.core.agent import Agent
from chat.core.tool import Tool
from chat.models.agents import StoredAgent
from chat.models.revision import current_revision
from chat.tools.names import unused_name
from chat.tools.rest.tool import rest_tool


def stored_agents() -> dict[str, Agent]:
    """One small query, unless something has changed."""
    return _load(current_revision())


@lru_cache(maxsize=1)
def _load(revision: str) -> dict[str, Agent]:
    agents = StoredAgent.objects.select_related("connection").prefetch_related(
        "rest_tools__api__credentials", "rest_tools__parameters"
    )
    return {agent.name: _define(agent).build(revision) for agent in agents}


def _define(agent: StoredAgent) -> Definition:
    return Definition(
        name=agent.name,
        title=agent.title,
        description=agent.description,
        public=agent.public,
        prompt=agent.prompt,
        connection=agent.connection.name if agent.connection else "",
        temperature=agent.temperature,
        top_p=agent.top_p,
        max_tokens=agent.max_tokens,
        tools=_tools(agent),
    )


def _tools(agent: StoredAgent) -> list[Tool]:
    tools = {name: tool for name, tool in python_tools.items() if name in agent.python_tools}
    for stored in agent.rest_tools.all():
        if stored.api.allows(stored.method):
            name = unused_name(stored.name, tools)  # Two APIs may each have a `search`.
            tools[name] = replace(rest_tool(stored), name=name)
    return list(tools.values())
