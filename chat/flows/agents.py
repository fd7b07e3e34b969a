from chat.agents.agent import Agent


def find_flow(name: str) -> Agent | None:
    return None


def flow_names() -> list[str]:
    return []
