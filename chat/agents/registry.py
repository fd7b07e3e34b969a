from chat.agents.agent import Agent
from chat.agents.events import events_agent

DEFAULT_AGENT = "events"


def find_agent(name: str) -> Agent | None:
    return events_agent() if name == DEFAULT_AGENT else None
