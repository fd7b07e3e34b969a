"""The assistant that needs no model. It sits where a model would, and makes the same tool calls."""

from chat.builtin.assistant import Decision, decide, warm_up
from chat.builtin.explanation import explain

__all__ = ["Decision", "decide", "explain", "warm_up"]
