"""The admin as a whole. It stands outside `eventsite.admin`, whose modules register with it as they are imported."""

from typing import Any

from django.contrib.admin import AdminSite, apps
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

FIRST_APPS = ["events", "chat", "eventsite"]


class EventsFirstAdminSite(AdminSite):
    index_template = "admin/events/index.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        found = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if "auth" in found:
            found["auth"]["name"] = _("People")
        return [found.pop(label) for label in FIRST_APPS if label in found] + list(found.values())


class AdminConfig(apps.AdminConfig):
    default_site = "eventsite.admin_site.EventsFirstAdminSite"
