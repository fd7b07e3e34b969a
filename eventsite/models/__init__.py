from eventsite.models.site import SiteSettings

__all__ = ["SiteSettings"]
