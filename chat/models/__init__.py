from chat.models import agents, flows
from chat.models.conversation import Conversation, Turn

__all__ = ["Conversation", "Turn", "agents", "flows"]
