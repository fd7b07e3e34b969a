from eventsite.admin import keys, site_settings

__all__ = ["keys", "site_settings"]
