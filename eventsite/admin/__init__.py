from eventsite.admin import keys, outbox, site_settings, users

__all__ = ["keys", "outbox", "site_settings", "users"]
