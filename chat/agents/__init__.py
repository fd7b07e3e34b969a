"""Agents: a prompt, a model and tools under one name."""

from chat.agents.agent import Agent
from chat.agents.registry import DEFAULT_AGENT, find_agent

__all__ = ["DEFAULT_AGENT", "Agent", "find_agent"]
