from chat.admin import agents, answers, conversations, flows, insights

__all__ = ["agents", "answers", "conversations", "flows", "insights"]
