"""iCalendar (RFC 5545)."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.readers.document import Document
from events.importing.readers.ical.components import Calendar, Component, read_calendars
from events.importing.readers.ical.events import event_row
from events.importing.readers.ical.times import Zones
from events.importing.record import Row
from events.models.imports import Source


def read_ical(data: bytes) -> Document:
    calendars = read_calendars(data)
    limits.check_rows(sum(len(calendar.events) for calendar in calendars))
    return Document(Source.Kind.CALENDAR, lambda: (row for calendar in calendars for row in _rows(calendar)))


def _rows(calendar: Calendar) -> Iterator[Row]:
    """One for each event, with the VEVENTs that change single dates of it."""
    zones = Zones(calendar)
    is_cancellation = calendar.properties.text("METHOD").upper() == "CANCEL"
    families: dict[str | int, list[tuple[int, str]]] = defaultdict(list)
    for number, text in enumerate(calendar.events, 1):
        families[Component.uid_in(text) or number].append((number, text))
    for family in families.values():
        members = [(number, Component(text)) for number, text in family]
        members = [(number, member) for number, member in members if "X-EVENTSITE-PART-OF" not in member]
        members.sort(key=lambda pair: _revision(pair[1]))
        changes = {
            zones.instant(member.first("RECURRENCE-ID")): member
            for _number, member in members
            if "RECURRENCE-ID" in member
        }
        masters = _current([(number, member) for number, member in members if "RECURRENCE-ID" not in member])
        for number, master in masters:
            yield event_row(_("Event %d") % number, master, list(changes.values()), zones, is_cancellation)
            changes = {}
        if changes:
            yield event_row(_("Event %d") % members[0][0], None, list(changes.values()), zones, is_cancellation)


def _revision(event: Component) -> tuple[int, str, str]:
    return event.sequence, event.text("LAST-MODIFIED"), event.text("DTSTAMP")


def _current(versions: list[tuple[int, Component]]) -> list[tuple[int, Component]]:
    """Drops the outdated ones from VEVENTs that share a UID and are sorted by revision.

    Some programs give every event the same UID, so one with another title and start is kept as an event of its own.
    """
    if len(versions) < 2:
        return versions
    latest = versions[-1][1]

    def is_superseded(event: Component) -> bool:
        is_alike = any(event.text(name) == latest.text(name) for name in ("SUMMARY", "DTSTART"))
        return event.sequence < latest.sequence or (is_alike and _revision(event) < _revision(latest))

    return [(number, event) for number, event in versions if not is_superseded(event)]
