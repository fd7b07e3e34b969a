from chat.admin import conversations, insights

__all__ = ["conversations", "insights"]
