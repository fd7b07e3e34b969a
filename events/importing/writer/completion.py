"""Rows that speak of only a part of their event: a table with fewer columns, a cancellation, some changed dates."""

from zoneinfo import ZoneInfo

from events.importing.cells.announcements import announced
from events.importing.cells.dates import in_zone
from events.importing.record import Content, Date, Place, Record
from events.schedule.expansion import starting_at, wall_start
from events.span import Span


def completed(record: Record, base: Content) -> Content:
    """The record's content, with what its source said before on all that it is silent about."""
    new, spoken = record.content, record.speaks_of
    if spoken is None:
        return new
    if not record.amends:
        if new[1:5] == base[1:5] and spoken.issuperset(base.details) and spoken.issuperset(new.details):
            return new
        # A title or tag that no longer says "Cancelled" or "Private" takes that back.
        spoken = spoken.union(announced(base.title, base.tags if "tags" in spoken else ()))
    details = {name: value for name, value in base.details.items() if name not in spoken}
    details |= {name: value for name, value in new.details.items() if name in spoken}
    silent = {part: getattr(base, part) for part in ("place", "tags", "pictures") if part not in spoken}
    if "organiser" not in spoken:
        silent["organiser"] = base.organiser or new.organiser
    if record.amends:
        dates = _amended(base, new) if "dates" in spoken else base.dates
        silent |= {"series": base.series, "dates": dates, "revision": max(base.revision, new.revision)}
    return new._replace(details=details, **silent)


def _amended(base: Content, new: Content) -> tuple[Date, ...]:
    zone, own = ZoneInfo(new.details["time_zone"]), ZoneInfo(base.details["time_zone"])
    dates = {date.original: date for date in base.dates}
    for date in new.dates:
        original = date.original
        if not base.first.all_day:
            original = wall_start(in_zone(Span(original.date(), original.time()), zone, own))
        span = in_zone(date.span, zone, own)
        if span.end_date is None:
            span = starting_at(wall_start(span), base.first)
        title = date.title or new.title
        title = "" if title == base.title else title
        dates[original] = date._replace(
            original=original, span=span, title=title, place=date.place or _elsewhere(new, base)
        )
    return tuple(date for _original, date in sorted(dates.items()))


def _elsewhere(new: Content, base: Content) -> Place | None:
    return new.place if new.place.name and new.place != base.place else None
