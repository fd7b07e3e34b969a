"""An event as named values. The names are those of the fields that an import fills."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import orjson

from events.exporting.entries import Entry, original
from events.models import Event, Occurrence, Status, Venue
from events.schedule.series import is_exception
from events.span import Span

COLUMNS = (
    *("title", "start", "end", "time_zone", "rule"),
    *("venue", "street", "postcode", "city", "region", "country", "latitude", "longitude", "access_notes"),
    *("place_note", "attendance", "description", "tags", "url", "image", "image_alt"),
    *("price", "price_min", "price_max", "currency", "price_note", "booking_url", "sold_out"),
    *("organiser", "organiser_email", "organiser_phone", "organiser_url", "organiser_time_zone"),
    *("languages", "age_min", "age_max", "status", "published", "dates", "extra", "id", "uid", "updated"),
    *("step_free", "venue_step_free", "featured"),
)
NO_ALT_TEXT = "-"

_EVENT_FIELDS = [name for name in COLUMNS if name in {field.name for field in Event._meta.concrete_fields}]
_VENUE_FIELDS = ("street", "postcode", "city", "region", "country", "latitude", "longitude", "access_notes")
_ORGANISER_FIELDS = ("email", "phone", "url", "time_zone")
_EMPTY_ROW = dict.fromkeys(COLUMNS)
_values_of_event = attrgetter(*_EVENT_FIELDS)

Row = dict[str, Any]


def row_of(entry: Entry, base_url: str) -> Row:
    """In the order of `COLUMNS`, without the empty ones."""
    event = entry.event
    row: Row = _EMPTY_ROW.copy()
    row.update(zip(_EVENT_FIELDS, _values_of_event(event), strict=True))
    if venue := event.venue:
        row |= _place(venue)
    if organiser := event.organiser:
        row["organiser"] = organiser.name
        row |= {f"organiser_{name}": getattr(organiser, name) for name in _ORGANISER_FIELDS}
    if entry.pictures:
        row["image"] = [picture.remote_url or base_url + picture.url for picture in entry.pictures]
        row["image_alt"] = [" ".join(picture.alt.split()) or NO_ALT_TEXT for picture in entry.pictures]
    row |= _schedule(entry)
    row.update(tags=entry.tags, id=event.source_id, uid=str(event.uid), updated=event.updated_at.isoformat())
    return {name: value for name, value in row.items() if value or value == 0}


def to_json(value: object) -> bytes:
    return orjson.dumps(value, default=_json_value, option=orjson.OPT_PASSTHROUGH_DATETIME)


def _json_value(value: date | Decimal) -> str | float:
    return value.isoformat() if isinstance(value, date) else float(value)


def _schedule(entry: Entry) -> Row:
    zone, dates = entry.event.zone, entry.dates
    if entry.recurrence:
        listed = [_date(each, zone) for each in entry.unruly_dates]
        return {**_times(entry.recurrence.span, zone), "rule": entry.recurrence.rule, "dates": listed}
    if len(dates) == 1 and not is_exception(dates[0]):
        return _times(dates[0].span, zone)
    return {**_times(dates[0].span, zone), "dates": [_date(each, zone) for each in dates]} if dates else {}


def _date(occurrence: Occurrence, zone: ZoneInfo) -> Row:
    values = {
        **_times(occurrence.span, zone),
        "original": original(occurrence),
        "skipped": occurrence.skipped,
        "status": occurrence.status != Status.SCHEDULED and occurrence.status,
        "title": occurrence.title,
        "note": occurrence.note,
    }
    return {name: value for name, value in values.items() if value} | _place(occurrence.venue)


def _times(span: Span, zone: ZoneInfo) -> Row:
    return {
        "start": _moment(span.start_date, span.start_time, span.start_fold, zone),
        "end": span.end_date and _moment(span.end_date, span.end_time, span.end_fold, zone),
    }


def _moment(day: date, clock: time | None, fold: bool, zone: ZoneInfo) -> date:
    """With its offset, unless a clock change skips that time: then the offset would make it another."""
    if clock is None:
        return day
    moment = datetime.combine(day, clock.replace(fold=1) if fold else clock, zone)
    return moment if moment.astimezone(UTC).astimezone(zone).time() == clock else moment.replace(tzinfo=None)


def _place(venue: Venue | None) -> Row:
    if not venue:
        return {}
    place = {name: getattr(venue, name) for name in _VENUE_FIELDS} | {"venue_step_free": venue.step_free}
    return {"venue": venue.name} | {name: value for name, value in place.items() if value or value == 0}
