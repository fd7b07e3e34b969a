from events.admin import event, importing, organiser, suggestion, tag, venue

__all__ = ["event", "importing", "organiser", "suggestion", "tag", "venue"]
