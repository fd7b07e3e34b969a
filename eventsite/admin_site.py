"""The admin as a whole. It stands outside `eventsite.admin`, whose modules register with it as they are imported."""

from typing import Any

from django.contrib.admin import AdminSite, apps, autodiscover
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

FIRST_APPS = ["events", "chat", "eventsite"]
DAILY_CHAT_WORK = ["Answer", "Insights", "Conversation"]
"""The chat's other models are for whoever sets the site up, so they come last."""


class EventsFirstAdminSite(AdminSite):
    index_template = "admin/events/index.html"

    def check(self, app_configs: Any) -> list[Any]:
        autodiscover()
        return super().check(app_configs)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        found = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if "auth" in found:
            found["auth"]["name"] = _("People")
        if "chat" in found:
            found["chat"], found["agents"] = _split_chat(found["chat"])
        found = {label: app for label, app in found.items() if app["models"]}
        return [found.pop(label) for label in FIRST_APPS if label in found] + list(found.values())


def _split_chat(app: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    models = {model["object_name"]: model for model in app["models"]}
    daily = [models.pop(name) for name in DAILY_CHAT_WORK if name in models]
    technical = {"name": _("Agents and models"), "app_label": "agents", "models": list(models.values())}
    return app | {"models": daily}, app | technical


class AdminConfig(apps.SimpleAdminConfig):
    """Leaves `autodiscover()` to those who need the admin. It would double the time that a command takes to start."""

    default_site = "eventsite.admin_site.EventsFirstAdminSite"
