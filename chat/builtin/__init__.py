"""The assistant that needs no model. It sits where a model would, and makes the same tool calls."""

from chat.builtin.assistant import Decision, decide, warm_up

__all__ = ["Decision", "decide", "warm_up"]
