from events.admin.importing import job, source, subscription

__all__ = ["job", "source", "subscription"]
