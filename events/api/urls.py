from django.urls import path, re_path

from events.api import events, feed, framework, lists, openapi, search
from events.api.following import changes
from events.api.writing import operations

__all__ = ["changes", "lists", "operations", "urlpatterns"]  # Importing them gives their operations to the API.

urlpatterns = [
    path("events/search", search.search_events, name="api-search"),
    path("events/suggest", search.suggest, name="api-suggest"),
    path("events/enrich", events.enrich_events, name="api-enrich"),
    path("events/feed.ics", feed.event_feed, name="api-feed"),
    path("events/feed.rss", feed.event_rss, name="api-rss"),
    path("openapi.json", openapi.openapi, name="api-description"),
    *framework.routes(),
    re_path(r"^events/", events.unknown),
]
