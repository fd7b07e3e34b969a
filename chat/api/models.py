"""To an OpenAI client, each agent is a model."""

from django.http import HttpRequest

from chat.agents import Agent
from chat.api.endpoint import Refusal, keyed
from chat.engine.registry import all_agents, find_agent
from eventsite.domain.keys import ApiKey
from eventsite.lib.threads import in_database_thread


@keyed("GET")
async def list_models(request: HttpRequest, key: ApiKey) -> object:
    agents = await in_database_thread(all_agents)()
    reached = [agent for agent in agents if key.reaches(agent.name, public=agent.public)]
    return {"object": "list", "data": [_as_model(agent) for agent in reached]}


@keyed("GET")
async def one_model(request: HttpRequest, key: ApiKey, name: str) -> object:
    return _as_model(await agent_for(key, name))


async def agent_for(key: ApiKey, name: str) -> Agent:
    agent = await in_database_thread(find_agent)(name)
    if not (agent and key.reaches(agent.name, public=agent.public)):
        message = f"The model {name[:100]!r} does not exist, or this key does not reach it."
        raise Refusal(404, "model_not_found", message, "model")
    return agent


def _as_model(agent: Agent) -> dict[str, object]:
    return {
        "id": agent.name,
        "object": "model",
        "created": 0,
        "owned_by": "event-chat",
        "name": agent.title or agent.name,
        "description": agent.description,
    }
