"""Agents, model connections and REST tools that the admin defines."""
