from chat.admin import agents, conversations, flows, insights

__all__ = ["agents", "conversations", "flows", "insights"]
