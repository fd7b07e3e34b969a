"""Scripted flows on the site: their stored definitions, their workers, and the turns that run them."""

from chat.flows.in_process import register_flow

__all__ = ["register_flow"]
