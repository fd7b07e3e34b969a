"""What every VEVENT says."""

from datetime import UTC, date
from zoneinfo import ZoneInfo

from events.domain.wording import describe_place
from events.exporting.entries import Entry
from events.exporting.ical.lines import moment, text
from events.models import Attendance, Occurrence, Status
from events.span import ONE_DAY, Span

STATUSES = {
    Status.SCHEDULED.value: "CONFIRMED",
    Status.POSTPONED.value: "TENTATIVE",
    Status.CANCELLED.value: "CANCELLED",
}


def date_uid(occurrence: Occurrence) -> str:
    """It outlasts a new title, time or place, so calendars update the date and do not add a second."""
    return f"{occurrence.event.uid}-{occurrence.pk}"


def start_and_end(span: Span, zone: ZoneInfo) -> tuple[date, date | None]:
    """As calendars have them: the end is not part of the event."""
    if span.all_day:
        return span.start_date, span.last_date + ONE_DAY
    start, end = span.begins_at(zone), span.over_at(zone)
    return start, end if span.end_date and end.timestamp() > start.timestamp() else None


def vevent(entry: Entry, occurrence: Occurrence, uid: str, base_url: str, *more: str) -> list[str]:
    event, venue = entry.event, occurrence.shown_venue
    start, end = start_and_end(occurrence.span, event.zone)
    is_on_the_map = venue and venue.latitude is not None and event.attendance != Attendance.ONLINE
    return [
        "BEGIN:VEVENT",
        f"UID:{uid}",
        moment("DTSTAMP", event.updated_at.astimezone(UTC)),
        moment("DTSTART", start),
        moment("DTEND", end) if end else "",
        text("SUMMARY", occurrence.shown_title),
        f"STATUS:{STATUSES[occurrence.shown_status]}",
        text("LOCATION", describe_place(event, venue)),
        f"GEO:{venue.latitude:.6f};{venue.longitude:.6f}" if venue and is_on_the_map else "",
        "" if event.published else "CLASS:PRIVATE",
        text("CATEGORIES", *entry.tags),
        f"URL:{event.url or base_url + entry.path}",
        *more,
        "END:VEVENT",
    ]
