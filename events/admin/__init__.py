from events.admin import event, importing, organiser, tag, venue

__all__ = ["event", "importing", "organiser", "tag", "venue"]
