from django.urls import path

from events.pages import crawlers, detail, embedding, listing, map, month, theme
from events.pages.suggestions.views import suggest

urlpatterns = [
    path("theme.css", theme.theme, name="theme"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("events/", listing.event_list, name="event-list"),
    path("events/submit/", suggest, name="event-submit"),
    path("events/month/", month.event_month, name="event-month"),
    path("events/month/<str:month>/", month.event_month, name="event-month"),
    path("events/map/", map.event_map, name="event-map"),
    path("events/map/place/", map.events_at_place, name="event-map-place"),
    path("embed/events/", embedding.embedded_events, name="embedded-events"),
    path("embed/events.js", embedding.script, name="events-script"),
    path("events/<int:id>/", detail.event_page, name="event"),
    path("events/<int:id>/preview/", detail.event_preview, name="event-preview"),
    path("events/<int:id>/calendar.ics", detail.event_calendar, name="event-calendar"),
]
