"""Every agent, wherever it is defined. These functions may use the database."""

from chat.agents.modules import load_modules
from chat.agents.registration import python_agents
from chat.agents.stored import stored_agents
from chat.core.agent import Agent
from chat.flows.agents import find_flow, flow_names
from chat.models.validators import is_valid_name


def find_agent(name: str) -> Agent | None:
    if not is_valid_name(name):
        return None
    load_modules()
    if build := python_agents.get(name):
        return build()
    return stored_agents().get(name) or find_flow(name)


def all_agents() -> list[Agent]:
    load_modules()
    names = dict.fromkeys([*python_agents, *stored_agents(), *flow_names()])
    return [agent for name in names if (agent := find_agent(name))]
