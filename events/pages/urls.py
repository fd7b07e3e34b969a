from django.urls import path

from events.pages import detail, listing, theme

urlpatterns = [
    path("theme.css", theme.theme, name="theme"),
    path("events/", listing.event_list, name="event-list"),
    path("events/<int:id>/", detail.event_page, name="event"),
    path("events/<int:id>/calendar.ics", detail.event_page, name="event-calendar"),
]
