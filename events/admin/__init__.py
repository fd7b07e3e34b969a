from events.admin import event, organiser, tag, venue

__all__ = ["event", "organiser", "tag", "venue"]
