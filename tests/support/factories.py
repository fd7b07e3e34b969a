from datetime import date, datetime
from zoneinfo import ZoneInfo

from events.models import Event, Occurrence, Tag
from events.span import Span


def make_event(title="Morning Meditation", *, start="2030-03-05 19:30", end=None, tags=(), **fields):
    """A published event with one date. Times are wall-clock; a bare date means all day."""
    event = Event.objects.create(title=title, **{"published": True, "time_zone": "UTC", **fields})
    add_date(event, start, end)
    if tags:
        event.tags.set(Tag.objects.get_or_create(name=name)[0] for name in tags)
    return event


def add_date(event, start, end=None, **fields):
    span = Span.between(_parse(start), end and _parse(end), ZoneInfo(event.time_zone))
    return Occurrence.objects.create(event=event, span=span, **fields)


def _parse(moment):
    if not isinstance(moment, str):
        return moment
    return date.fromisoformat(moment) if len(moment) == len("2030-03-05") else datetime.fromisoformat(moment)
