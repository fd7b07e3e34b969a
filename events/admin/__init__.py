from django.contrib import admin

from events.admin import event, organiser, tag, venue

__all__ = ["event", "organiser", "tag", "venue"]

admin.site.index_template = "admin/events/index.html"
