"""The agents that the admin defines."""

from functools import lru_cache

from chat.agents.definition import Definition
from chat.agents.registration import python_tools
from chat.models.agents import StoredAgent
from chat.models.revision import current_revision


def stored_agents() -> dict[str, Definition]:
    return _load(current_revision())


@lru_cache(maxsize=1)
def _load(revision: str) -> dict[str, Definition]:
    return {agent.name: _define(agent) for agent in StoredAgent.objects.select_related("connection")}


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
        tools=[tool for name, tool in python_tools.items() if name in agent.python_tools],
    )
