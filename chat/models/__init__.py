from chat.models import agents, answers, flows, name_references
from chat.models.conversation import Bookmark, Conversation, Insights, Turn
from chat.models.usage import DailyUsage

__all__ = [
    "Bookmark",
    "Conversation",
    "DailyUsage",
    "Insights",
    "Turn",
    "agents",
    "answers",
    "flows",
    "name_references",
]
