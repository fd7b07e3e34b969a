"""Is someone in danger? It is asked of every message before anything else reads it."""

from chat.builtin.crisis.detection import Crisis, find, warm_up
from chat.builtin.crisis.reply import reply_to, step_in

__all__ = ["Crisis", "find", "reply_to", "step_in", "warm_up"]
