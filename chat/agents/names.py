from chat.agents.modules import load_modules
from chat.agents.registration import python_agents
from chat.agents.stored import stored_agents


def is_name_taken(name: str) -> bool:
    """Whether an agent other than a worker's flow has this name."""
    load_modules()
    return name in python_agents or name in stored_agents()
