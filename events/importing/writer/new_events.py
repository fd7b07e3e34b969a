"""Writes new events."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

import orjson

from events.importing.bulk import copy_rows, reserve_ids
from events.importing.record import Date, Record
from events.importing.writer import occurrences
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.occurrences import Schedule, schedule_of
from events.models import Attendance, Event, Occurrence, Picture, Price, Recurrence, Status
from events.models.imports import Origin, Source
from events.span import Span

DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("title", "time_zone", "description", "url", "place_note", "currency", "price_note"), ""),
    **dict.fromkeys(("price_min", "price_max", "age_min", "age_max", "step_free", "extra")),
    "booking_url": "",
    "published": True,
    "sold_out": False,
    "status": Status.SCHEDULED.value,
    "attendance": Attendance.IN_PERSON.value,
    "price": Price.UNKNOWN.value,
    "languages": [],
}
"""The details of an event whose source says nothing of them."""
PLACE_COLUMNS = ("venue_id", "city", "region", "country")
ORIGIN_COLUMNS = ("source_id", "event_id", "key", "fingerprint", "digest", "content")
_PLAIN_DATE_COLUMNS = occurrences.COLUMNS[:8]
_NO_EXCEPTION = tuple(Date._field_defaults.values())
_SCHEDULES_AT_ONCE = 20  # Each may have thousands of dates.


def add_events(records: list[Record], source: Source, catalogue: Catalogue) -> list[int]:
    """Returns their ids."""
    ids = reserve_ids(Event, len(records))
    contents = [record.content for record in records]
    catalogue.add_missing(contents)
    _copy_events(ids, records, source, catalogue)

    plain, schedules = [], {}
    for pk, content in zip(ids, contents, strict=True):
        if not content.series and len(content.dates) == 1 and content.dates[0][2:] == _NO_EXCEPTION:
            original, span = content.dates[0][:2]
            plain.append((pk, original.date(), original.time(), *span))
        else:
            schedules[pk] = schedule_of(content, catalogue)
            if len(schedules) == _SCHEDULES_AT_ONCE:
                _copy_schedules(schedules)
                schedules = {}
    copy_rows(Occurrence, ("event_id", *_PLAIN_DATE_COLUMNS), plain)
    _copy_schedules(schedules)

    events = list(zip(ids, contents, strict=True))
    add_tags((pk, tag) for pk, content in events if content.tags for tag in catalogue.tags(content.tags))
    add_pictures((pk, *picture, at) for pk, content in events for at, picture in enumerate(content.pictures))
    origins = [
        (source.pk, pk, record.key, record.fingerprint, record.digest, record.json.decode())
        for pk, record in zip(ids, records, strict=True)
    ]
    copy_rows(Origin, ORIGIN_COLUMNS, origins)
    return ids


def add_tags(links: Iterable[tuple[int, int]]) -> None:
    copy_rows(Event.tags.through, ("event_id", "tag_id"), list(links))


def add_pictures(pictures: Iterable[tuple[int, str, str, int]]) -> None:
    copy_rows(Picture, ("event_id", "remote_url", "alt", "position"), list(pictures))


def add_recurrences(schedules: dict[int, Schedule]) -> None:
    rows = [(pk, series.rule, until, *series.first) for pk, (_rows, series, until) in schedules.items() if series]
    copy_rows(Recurrence, ("event_id", "rule", "expanded_until", *Span._fields), rows)


def for_copy(column: str, value: Any) -> Any:
    return orjson.dumps(value).decode() if column == "extra" and value is not None else value


def _copy_events(ids: list[int], records: list[Record], source: Source, catalogue: Catalogue) -> None:
    """Column by column, and only those that some record fills: the database has the same defaults."""
    details = [record.content.details for record in records]
    columns: dict[str, list[Any]] = {
        name: [values.get(name, DEFAULTS[name]) for values in details] for name in {"published"}.union(*details)
    }
    if "extra" in columns:
        columns["extra"] = [for_copy("extra", value) for value in columns["extra"]]
    if any(record.uid for record in records):
        columns["uid"] = [record.uid or uuid4() for record in records]
    columns["source_id"] = [record.source_id for record in records]
    columns["organiser_id"] = [catalogue.organiser(record.content.organiser) for record in records]
    places = (record.content.place for record in records)
    located = ((catalogue.venue(place), "", "", "") if place.name else (None, *place[3:6]) for place in places)
    rows = [
        (source.name, *row, *place)
        for row, place in zip(zip(ids, *columns.values(), strict=True), located, strict=True)
    ]
    copy_rows(Event, ("source", "id", *columns, *PLACE_COLUMNS), rows)


def _copy_schedules(schedules: dict[int, Schedule]) -> None:
    rows = [(pk, *row.values()) for pk, schedule in schedules.items() for row in schedule.rows.values()]
    copy_rows(Occurrence, ("event_id", *occurrences.COLUMNS), rows)
    add_recurrences(schedules)
