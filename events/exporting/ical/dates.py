"""Calendars for visitors. Each date stands alone, so no calendar program has a rule to get wrong."""

from collections.abc import Collection

from django.http import HttpResponse
from django.utils.translation import gettext as _

from events.domain.descriptions import plain_text
from events.exporting.entries import Entry, public_dates
from events.exporting.ical import lines
from events.exporting.ical.properties import date_uid, vevent
from events.models import Occurrence, Status

CONTENT_TYPE = "text/calendar; charset=utf-8"
MAX_DESCRIPTION_LENGTH = 2000


def calendar_of_dates(ids: Collection[int], base_url: str, *headers: str) -> HttpResponse:
    """The occurrences with these ids, if they are public."""
    zones: dict[str, tuple[int, int]] = {}
    body = []
    for entry in public_dates(ids):
        about = _about(entry, base_url)
        for occurrence in entry.dates:
            first, last = occurrence.start_date.year, occurrence.span.last_date.year
            known = zones.get(entry.event.time_zone, (first, last))
            zones[entry.event.time_zone] = min(first, known[0]), max(last, known[1])
            description = lines.text("DESCRIPTION", "\n\n".join(filter(None, [*notices(occurrence), about])))
            body.append(lines.encode(vevent(entry, occurrence, date_uid(occurrence), base_url, description)))
    return HttpResponse(b"".join([lines.opening(headers, zones), *body, lines.CLOSING]), CONTENT_TYPE)


def notices(occurrence: Occurrence) -> list[str]:
    """Calendar programs show STATUS faintly, or not at all."""
    status = occurrence.shown_status
    return ["" if status == Status.SCHEDULED else f"{Status(status).label}.", occurrence.note]


def _about(entry: Entry, base_url: str) -> str:
    event = entry.event
    about = plain_text(event.description[:MAX_DESCRIPTION_LENGTH])
    if len(event.description) > MAX_DESCRIPTION_LENGTH:
        about += "…"
    booking = event.booking_url and _("Booking: %s") % event.booking_url
    return "\n\n".join(filter(None, [about, booking, base_url + entry.path]))
