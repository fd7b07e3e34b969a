"""The admin of agents, model connections, REST APIs and their tools."""

from chat.admin.agents import agent, api, connection, tool

__all__ = ["agent", "api", "connection", "tool"]
