from django.urls import path, re_path

from events.api import events, feed, openapi, search

urlpatterns = [
    path("events/search", search.search_events, name="api-search"),
    path("events/suggest", search.suggest, name="api-suggest"),
    path("events/enrich", events.enrich_events, name="api-enrich"),
    path("events/feed.ics", feed.event_feed, name="api-feed"),
    path("events/<int:id>", events.event_details, name="api-event"),
    path("openapi.json", openapi.openapi, name="api-description"),
    re_path(r"^events/", events.unknown),
]
