"""Agents: a prompt, a model and tools under one name."""

from chat.agents.connections import find_model
from chat.agents.events import DEFAULT_AGENT
from chat.agents.modules import load_modules
from chat.agents.registration import register_agent, register_tool
from chat.core.agent import Agent
from chat.core.context import Context
from chat.core.tool import ToolError
from chat.tools.functions import as_tool

__all__ = [
    "DEFAULT_AGENT",
    "Agent",
    "Context",
    "ToolError",
    "as_tool",
    "find_model",
    "load_modules",
    "register_agent",
    "register_tool",
]
