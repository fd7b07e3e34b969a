"""Events as they stand in the database, in the terms in which records are compared with them."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models.expressions import RawSQL

from events.importing.record import Content, Series
from events.importing.writer import occurrences
from events.importing.writer.bulk import array
from events.importing.writer.new_events import DEFAULTS, PLACE_COLUMNS
from events.importing.writer.occurrences import DateRow, Schedule
from events.models import Event, Occurrence, Picture, Recurrence
from events.models.imports import Origin
from events.span import Span


@dataclass
class Stored:
    columns: dict[str, Any]
    schedule: Schedule
    tags: set[int] = field(default_factory=set)
    pictures: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The id and alt text for each address. An upload's is its path on this site."""
    imported: dict[int, Content] = field(default_factory=dict)
    """What each of its origins last said."""


def among(ids: list[int]) -> RawSQL:
    """For an `__in` lookup with thousands of ids."""
    return RawSQL("SELECT unnest(%s::bigint[])", [array(ids)])


def load(ids: list[int]) -> dict[int, Stored]:
    """Locks the events, so that no one's edit can fall between reading and writing."""
    events = {}
    wanted = among(ids)
    names = ("id", "updated_at", "organiser_id", *PLACE_COLUMNS, *DEFAULTS)
    for columns in Event.objects.filter(pk__in=wanted).select_for_update(no_key=True).values(*names):
        as_in_json = {name: f"{value:.2f}" for name, value in columns.items() if isinstance(value, Decimal)}
        events[columns["id"]] = Stored(dict(columns) | as_in_json, Schedule({}))
    wanted = among(list(events))

    dates = Occurrence.objects.filter(event__in=wanted).order_by().values_list("event", *occurrences.COLUMNS, "id")
    for event, day, time, *values in dates:
        original = datetime.combine(day, time)
        events[event].schedule.rows[original] = DateRow(original, Span(*values[:6]), *values[6:])
    rules = Recurrence.objects.filter(event__in=wanted).values_list("event", "rule", "expanded_until", *Span._fields)
    for event, rule, until, *span in rules:
        events[event].schedule = Schedule(events[event].schedule.rows, Series(rule, Span(*span)), until)
    for event, tag in Event.tags.through.objects.filter(event__in=wanted).values_list("event", "tag"):
        events[event].tags.add(tag)
    for picture in Picture.objects.filter(event__in=wanted):
        events[picture.event_id].pictures[picture.url] = (picture.pk, picture.alt)
    for event, pk, content in Origin.objects.filter(event__in=wanted).values_list("event", "id", "content"):
        events[event].imported[pk] = Content.from_json(content)
    return events
