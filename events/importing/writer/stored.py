"""Events as they stand in the database, in the terms in which records are compared with them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson
from django.db import connection

from events.importing.bulk import among, array, query
from events.importing.record import Series
from events.importing.writer import occurrences
from events.importing.writer.occurrences import DateRow, Schedule
from events.importing.writer.parts import COLUMNS
from events.models import Event, Occurrence, Picture, Recurrence
from events.span import Span

_AS_TEXT = ("price_min", "price_max", "extra")  # Amounts are text in JSON too.


@dataclass(slots=True)
class Stored:
    """Holds only the parts that were asked for."""

    columns: dict[str, Any]
    schedule: Schedule
    tags: set[int] = field(default_factory=set)
    pictures: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The id and alt text for each address. An upload's is its path on this site."""

    def value(self, part: str) -> Any:
        if part in COLUMNS:
            return tuple([self.columns[name] for name in COLUMNS[part]])
        if part == "pictures":
            return {address: alt for address, (_pk, alt) in self.pictures.items()}
        return sorted(self.tags) if part == "tags" else self.schedule


def load(ids: Collection[int], parts: Collection[str], *further: str, lock: bool = True) -> dict[int, Stored]:
    """Locks the events, so that no one's edit can fall between reading and writing."""
    names = ["id", *further, *(name for part in parts for name in COLUMNS.get(part, ()))]
    selected = ", ".join(connection.ops.quote_name(name) + "::text" * (name in _AS_TEXT) for name in names)
    sql = f"SELECT {selected} FROM events_event WHERE id = ANY(%s::bigint[]){' FOR NO KEY UPDATE' * lock}"
    events = {row[0]: Stored(dict(zip(names, row, strict=True)), Schedule({})) for row in query(sql, array(ids))}
    wanted = among(events)
    if "extra" in parts:
        for event in events.values():
            event.columns["extra"] = orjson.loads(event.columns["extra"] or "null")
    if "dates" in parts:
        _load_schedules(events)
    if "tags" in parts:
        for pk, tag in Event.tags.through.objects.filter(event__in=wanted).values_list("event", "tag"):
            events[pk].tags.add(tag)
    if "pictures" in parts:
        for picture in Picture.objects.filter(event__in=wanted):
            events[picture.event_id].pictures[picture.url] = (picture.pk, picture.alt)
    return events


def _load_schedules(events: dict[int, Stored]) -> None:
    wanted = among(events)
    dates = Occurrence.objects.filter(event__in=wanted).order_by().values_list("event", *occurrences.COLUMNS, "id")
    for event, day, time, *values in dates:
        original = datetime.combine(day, time)
        events[event].schedule.rows[original] = DateRow(original, Span(*values[:6]), *values[6:])
    rules = Recurrence.objects.filter(event__in=wanted).values_list("event", "rule", "expanded_until", *Span._fields)
    for event, rule, until, *span in rules:
        events[event].schedule = Schedule(events[event].schedule.rows, Series(rule, Span(*span)), until)
