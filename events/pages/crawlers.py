"""What search engines read first."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from events.models import Event
from eventsite.lib.http import base_url

HOUR = 60 * 60

Item = tuple[int, datetime]


class EventSitemap(Sitemap[Item]):
    limit = 2000

    def __init__(self, address: str) -> None:
        self.protocol, self.domain = urlsplit(address)[:2]

    def get_domain(self, site: object = None) -> str:
        return self.domain

    def items(self) -> Any:
        return Event.objects.public().order_by("pk").values_list("pk", "updated_at")

    def location(self, item: Item) -> str:
        return reverse("event", args=[item[0]])

    def lastmod(self, item: Item) -> datetime:
        return item[1]


@require_safe
@cache_control(max_age=HOUR)
def sitemap(request: HttpRequest) -> HttpResponse:
    """The events' pages, or if there are too many for one file, an index of the files."""
    events = EventSitemap(base_url(request))
    if "p" in request.GET or len(pages := events.paginator.page_range) == 1:
        return views.sitemap(request, {"events": events})
    files = [{"location": f"{base_url(request)}{request.path}?p={page}"} for page in pages]
    return TemplateResponse(request, "sitemap_index.xml", {"sitemaps": files}, "application/xml")


@require_safe
@cache_control(max_age=HOUR)
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        f"Allow: {reverse('api-feed')}",  # Google Calendar obeys this file too.
        "Disallow: /api/",
        f"Disallow: {reverse('admin:index')}",
        f"Disallow: {reverse('event-list')}?*",  # Filters combine without end.
        f"Disallow: {reverse('event-month')}",  # So do months.
        f"Disallow: {reverse('event-map')}",
        f"Disallow: {reverse('embedded-events')}",
        f"Sitemap: {base_url(request)}{reverse('sitemap')}",
    ]
    return HttpResponse("\n".join(lines) + "\n", "text/plain; charset=utf-8")
