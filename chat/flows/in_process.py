"""Flows that run in the site's own processes."""

from chat.agents.registration import python_agents
from chat.models.validators import is_valid_name, validate_name
from chat.sdk.definition import FSMDefinition

python_flows: dict[str, FSMDefinition] = {}


def register_flow(name: str, definition: FSMDefinition) -> None:
    """Call this from a module that EVENTSITE_AGENT_MODULES names."""
    if not is_valid_name(name):
        raise ValueError(f"{name!r} cannot name a flow. {validate_name.message}")
    if name in python_flows or name in python_agents:
        raise ValueError(f"There is already an agent called {name}.")
    python_flows[name] = definition
