"""Every agent, wherever it is defined. These functions may use the database."""

from chat.agents.agent import Agent
from chat.agents.modules import load_modules
from chat.agents.registration import python_agents
from chat.agents.stored import stored_agents
from chat.models.validators import is_valid_name


def find_agent(name: str) -> Agent | None:
    from chat.flows.agents import find_flow  # Flows are built on this package.

    if not is_valid_name(name):
        return None
    load_modules()
    if build := python_agents.get(name):
        return build()
    return stored_agents().get(name) or find_flow(name)


def all_agents() -> list[Agent]:
    from chat.flows.agents import flow_names

    load_modules()
    names = dict.fromkeys([*python_agents, *stored_agents(), *flow_names()])
    return [agent for name in names if (agent := find_agent(name))]


def is_name_taken(name: str) -> bool:
    """Whether an agent other than a worker's flow has this name."""
    load_modules()
    return name in python_agents or name in stored_agents()
