"""The admin as a whole. It stands outside `eventsite.admin`, whose modules register with it as they are imported."""

from typing import Any

from django.contrib.admin import AdminSite, apps, autodiscover
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

FIRST_APPS = ["events", "chat", "eventsite"]


class EventsFirstAdminSite(AdminSite):
    index_template = "admin/events/index.html"

    def check(self, app_configs: Any) -> list[Any]:
        autodiscover()
        return super().check(app_configs)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        found = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if "auth" in found:
            found["auth"]["name"] = _("People")
        return [found.pop(label) for label in FIRST_APPS if label in found] + list(found.values())


class AdminConfig(apps.SimpleAdminConfig):
    """Leaves `autodiscover()` to those who need the admin. It would double the time that a command takes to start."""

    default_site = "eventsite.admin_site.EventsFirstAdminSite"
