from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _

from eventsite.lib.proxies import check_proxy_is_listed


class EventsiteConfig(AppConfig):
    name = "eventsite"
    verbose_name = _("Site")

    def ready(self) -> None:
        checks.register(check_proxy_is_listed, checks.Tags.security, deploy=True)
