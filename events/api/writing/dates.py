"""Brings an event's rule and dates in line with a body."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count

from events.api.errors import BadFields
from events.api.writing.places import PLACE_MEMBERS, TOWN, place_after, venue_for
from events.domain.access import Reach
from events.models import Event, Occurrence, Recurrence, Status, Venue
from events.schedule import ScheduleError
from events.schedule.edits import save_date, set_schedule
from events.schedule.expansion import starting_at, wall_start
from events.schedule.rule import bare_rule
from events.span import LATEST_DATE, Span

Body = Mapping[str, Any]
_PLAIN: dict[str, Any] = {"skipped": False, "status": Status.SCHEDULED, "title": "", "note": ""}
_WRITTEN = [*Span._fields, *_PLAIN, "venue", "moved"]


def write_schedule(event: Event, body: Body, reach: Reach, *, is_new: bool) -> None:
    """`dates` takes the place of all single dates. Without it they outlive a change to the series, as in the admin."""
    recurrence = None if is_new else Recurrence.objects.filter(event=event).first()
    rows = [] if is_new or recurrence else list(event.occurrences.all()[:2])
    first_date = rows[0] if rows else None
    former = recurrence or first_date
    first = span_after(body, former.span if former else None, event.zone)
    rule = bare_rule(body.get("rule", recurrence.rule if recurrence else ""))
    listed = body.get("dates")
    if not (rule or recurrence or listed or len(rows) > 1):
        _write_only_date(first_date or Occurrence(event=event), first, is_plain=listed is not None)
        return
    if listed is not None:
        event.occurrences.update(**_PLAIN, venue=None, moved=False)
    try:
        if rule or recurrence or not listed:
            set_schedule(event, first, rule, first_date)
    except ScheduleError as error:
        raise BadFields({"rule": str(error)}) from None
    if listed is not None:
        _Listing(event, first, reach).write(listed, with_first=not rule and ("start" in body or not listed))
    _refuse_twins(event, "dates" if listed else "start")


def _write_only_date(row: Occurrence, span: Span, *, is_plain: bool) -> None:
    """Most events have one date, which needs none of the work of a list."""
    wanted = span._asdict() | (_PLAIN | {"venue_id": None} if is_plain else {})
    if any(getattr(row, name) != value for name, value in wanted.items()):
        for name, value in wanted.items():
            setattr(row, name, value)
        row.save()


def write_date(row: Occurrence, body: Body, reach: Reach) -> None:
    for name in _PLAIN.keys() & body.keys():
        setattr(row, name, body[name])
    if not body.keys().isdisjoint(PLACE_MEMBERS):
        row.venue = _own_venue(row, body, reach, "")
    save_date(row, span_after(body, row.span, row.event.zone))
    _refuse_twins(row.event, "start")


def span_after(body: Body, former: Span | None, zone: ZoneInfo, prefix: str = "") -> Span:
    """A new start without an end keeps the former length."""
    if "start" in body:
        span = Span.between(body["start"], body.get("end"), zone)
        if former and "end" not in body and former.all_day == span.all_day:
            span = starting_at(wall_start(span), former)._replace(start_fold=span.start_fold)
    elif not former:
        raise BadFields({prefix + "start": "Field required"})
    elif "end" in body:
        start = former.start_date if former.all_day else wall_start(former).replace(fold=former.start_fold)
        span = Span.between(start, body["end"], zone)
    else:
        return former
    if span.all_day and span.end_time is not None:
        raise BadFields({prefix + "end": "it has a time of day, so `start` needs one too"})
    if (span.end_date and not span.start_date <= span.end_date <= LATEST_DATE) or _ends_earlier_that_day(span):
        raise BadFields({prefix + "end": "must not be before the start, or after the year 2999"})
    return span


class _Listing:
    """Writes a whole list of dates. Each keeps its row, and so the id that links and calendars know, if it has one."""

    def __init__(self, event: Event, first: Span, reach: Reach) -> None:
        self._event, self._first, self._reach = event, first, reach
        self._rows = {_key_of(row): row for row in event.occurrences.all()}
        self._by_start = {wall_start(row.span): row for row in self._rows.values() if not row.from_rule}
        self._by_day: dict[date, list[datetime]] = {}
        for key in self._rows:
            self._by_day.setdefault(key.date(), []).append(key)
        self._written: dict[datetime, Occurrence] = {}
        self._venues: dict[tuple[object, ...], Venue | None] = {}

    def write(self, listed: list[Body], *, with_first: bool) -> None:
        for number, body in enumerate(listed):
            self._write(body, f"dates.{number}.")
        starts = {wall_start(row.span) for row in self._written.values()} | self._written.keys()
        if with_first and (key := wall_start(self._first)) not in starts:
            row = self._row(key)
            row.span = self._first
            self._written[_key_of(row)] = row
        kept = [row.pk for row in self._written.values() if row.pk]
        self._event.occurrences.filter(from_rule=False).exclude(pk__in=kept).delete()
        Occurrence.objects.bulk_create(
            self._written.values(), update_conflicts=True, unique_fields=["id"], update_fields=_WRITTEN
        )

    def _write(self, body: Body, prefix: str) -> None:
        if not (named := body.get("original") or body.get("start")):
            raise BadFields({prefix + "start": "give `start`, or the `original` start of a date of the series"})
        key = wall_start(Span.between(named, None, self._event.zone))
        if "original" in body and not isinstance(named, datetime) and len(self._by_day.get(named, ())) == 1:
            [key] = self._by_day[named]
        row = self._row(key)
        if _key_of(row) in self._written:
            raise BadFields({prefix + "start": "this date is listed twice"})
        if "start" not in body and not row.pk:
            raise BadFields({prefix + "original": "the event has no date that starts then"})
        usual = row.span if row.from_rule or "start" not in body else None
        row.span = span_after(body, usual, self._event.zone, prefix)
        row.moved = row.span != usual if row.from_rule else wall_start(row.span) != _key_of(row)
        for name, plain in _PLAIN.items():
            setattr(row, name, body.get(name, plain))
        if any(place := tuple(body.get(member) for member in PLACE_MEMBERS)):
            if place not in self._venues:
                self._venues[place] = _own_venue(row, body, self._reach, prefix)
            row.venue = self._venues[place]
        self._written[_key_of(row)] = row

    def _row(self, key: datetime) -> Occurrence:
        new = Occurrence(event=self._event, original_date=key.date(), original_time=key.time())
        return self._rows.get(key) or self._by_start.get(key) or new


def _own_venue(row: Occurrence, body: Body, reach: Reach, prefix: str) -> Venue | None:
    """It is in the event's town unless the body names another."""
    town = row.event.town_at(row.event.venue)
    place = place_after(body, row.venue or Venue(**{name: getattr(town, name) for name in TOWN}))
    if not place.name and any(map(body.get, TOWN)):
        raise BadFields({prefix + "venue": "a date in another town needs a venue"})
    return venue_for(place, None, reach, prefix)


def _key_of(row: Occurrence) -> datetime:
    return datetime.combine(row.original_date, row.original_time)


def _ends_earlier_that_day(span: Span) -> bool:
    if span.end_date != span.start_date or span.start_time is None or span.end_time is None:
        return False
    return span.end_time < span.start_time and not span.end_fold


def _refuse_twins(event: Event, member: str) -> None:
    starts = event.occurrences.filter(skipped=False).order_by().values("start_date", "start_time")
    if twins := starts.annotate(dates=Count("pk")).filter(dates__gt=1)[:1]:
        raise BadFields({member: f"two dates would start together on {twins[0]['start_date']}"})
