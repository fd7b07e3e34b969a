from collections.abc import Sequence
from dataclasses import dataclass, replace

from chat.agents.connections import find_model
from chat.agents.prompt import prompt_from
from chat.core.agent import Agent
from chat.core.tool import Tool


@dataclass(frozen=True, kw_only=True)
class Definition:
    """An agent that names its connection, which may be changed in the admin at any time."""

    name: str
    title: str
    description: str
    public: bool
    prompt: str
    connection: str
    temperature: float | None
    top_p: float | None
    max_tokens: int | None
    tools: Sequence[Tool]

    def build(self, revision: str = "") -> Agent:
        model = find_model(self.connection, revision)
        return Agent(
            name=self.name,
            title=self.title,
            description=self.description,
            public=self.public,
            prompt=prompt_from(self.prompt),
            model=model and replace(model, temperature=self.temperature, top_p=self.top_p, max_tokens=self.max_tokens),
            tools=self.tools,
        )
