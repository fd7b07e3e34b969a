from events.admin.importing import job, subscription

__all__ = ["job", "subscription"]
