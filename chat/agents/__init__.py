"""Agents: a prompt, a model and tools under one name."""

from chat.agents.agent import Agent
from chat.agents.connections import find_model
from chat.agents.events import DEFAULT_AGENT
from chat.agents.modules import load_modules
from chat.agents.registration import register_agent, register_tool
from chat.agents.registry import all_agents, find_agent, is_name_taken
from chat.context import Context
from chat.tools.base import ToolError
from chat.tools.functions import as_tool

__all__ = [
    "DEFAULT_AGENT",
    "Agent",
    "Context",
    "ToolError",
    "all_agents",
    "as_tool",
    "find_agent",
    "find_model",
    "is_name_taken",
    "load_modules",
    "register_agent",
    "register_tool",
]
