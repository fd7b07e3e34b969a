"""Addresses at other services. They are only links: nothing is sent until a visitor follows one."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from events.domain.wording import describe_place
from events.exporting.ical.lines import compact
from events.exporting.ical.properties import start_and_end
from events.models import Attendance, Event, Occurrence, Venue


def directions(event: Event, venue: Venue | None) -> str:
    """Empty unless the place is more exact than a city."""
    if event.attendance == Attendance.ONLINE or not (venue or event.place_note):
        return ""
    has_coordinates = venue and venue.latitude is not None
    destination = (
        f"{venue.latitude:f},{venue.longitude:f}" if venue and has_coordinates else describe_place(event, venue)
    )
    return "https://www.google.com/maps/dir/?" + urlencode({"api": 1, "destination": destination})


def google_calendar(date: Occurrence, page_url: str) -> str:
    """Android does not open a calendar file by itself."""
    start, end = start_and_end(date.span, date.event.zone)
    times = (
        f"{compact(moment.astimezone(UTC))}Z" if isinstance(moment, datetime) else compact(moment)
        for moment in (start, end or start)
    )
    details = {
        "action": "TEMPLATE",
        "text": date.shown_title,
        "dates": "/".join(times),
        "ctz": date.event.time_zone,
        "location": describe_place(date.event, date.shown_venue),
        "details": page_url,
    }
    return "https://calendar.google.com/calendar/render?" + urlencode(details)
