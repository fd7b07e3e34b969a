from chat.models import agents, flows
from chat.models.conversation import Conversation, Insights, Turn
from chat.models.usage import DailyUsage

__all__ = ["Conversation", "DailyUsage", "Insights", "Turn", "agents", "flows"]
