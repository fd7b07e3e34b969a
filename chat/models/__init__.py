from chat.models import agents, flows
from chat.models.conversation import Conversation, Turn
from chat.models.usage import DailyUsage

__all__ = ["Conversation", "DailyUsage", "Turn", "agents", "flows"]
