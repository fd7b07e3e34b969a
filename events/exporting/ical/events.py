"""Whole events, for an export: a series keeps its rule.

Other programs read the standard properties. An import reads the rest from an X-EVENTSITE property for each column,
and passes over the VEVENTs marked X-EVENTSITE-PART-OF, whose dates are among those.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import starmap

from django.db.models import Max, Min, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from events.exporting.cells import Cell, Cells, cell_text, cells_of
from events.exporting.entries import Entry, in_batches, original
from events.exporting.ical import lines
from events.exporting.ical.properties import date_uid, start_and_end, vevent
from events.exporting.rows import COLUMNS, row_of
from events.models import Event, Occurrence, Recurrence
from events.schedule.rule import Rule, bare_rule
from events.span import ONE_DAY, Span

# The dates of an endless rule go on past the last that is stored, and the zone must be exact for them too.
YEARS_OF_AN_ENDLESS_RULE = 10

_OWN_NAMES = {column: f"X-EVENTSITE-{column.upper().replace('_', '-')}" for column in COLUMNS}


def ics_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    yield lines.opening([], _zones(events))
    for batch in in_batches(events):
        yield lines.encode(line for entry in batch for line in _vevents(entry, base_url))
    yield lines.CLOSING


def _zones(events: QuerySet[Event]) -> dict[str, tuple[int, int]]:
    dates = Occurrence.objects.filter(event__in=events.values("pk")).order_by().values_list("event__time_zone")
    spans = dates.annotate(Min("start_date"), last=Max(Coalesce("end_date", "start_date")))
    ahead = timezone.localdate().year + YEARS_OF_AN_ENDLESS_RULE
    return {zone: (first.year, max(last.year, ahead)) for zone, first, last in spans}


def _vevents(entry: Entry, base_url: str) -> Iterator[str]:
    event, recurrence = entry.event, entry.recurrence
    shown = [each for each in entry.unruly_dates if not each.skipped]
    if recurrence:
        main, repeats = Occurrence(event=event), _repeats(entry, recurrence)
        main.span = recurrence.span
    elif shown:
        main, repeats = shown.pop(0), []
    else:
        return
    cells = starmap(_own_property, _cells(entry, main, base_url).items())
    yield from vevent(entry, main, str(event.uid), base_url, _description(main), *repeats, *cells)

    part_of = f"X-EVENTSITE-PART-OF:{event.uid}"
    for each in shown:
        if span := entry.ruled.get(original(each)):
            uid, replaces = str(event.uid), lines.moment("RECURRENCE-ID", _as_the_rule_has_it(span, event))
        else:
            uid, replaces = date_uid(each), ""
        yield from vevent(entry, each, uid, base_url, _description(each), replaces, part_of)


def _description(occurrence: Occurrence) -> str:
    return lines.text("DESCRIPTION", "\n\n".join(filter(None, [occurrence.note, occurrence.event.description])))


def _repeats(entry: Entry, recurrence: Recurrence) -> list[str]:
    event = entry.event
    parts = [part for part in bare_rule(recurrence.rule).split(";") if part]
    parts = [part for part in parts if not part.startswith(("COUNT=", "UNTIL=", "RSCALE=", "X-"))]
    if not Rule.parse(recurrence.rule, event.zone).endless:
        # Programs disagree on what COUNT counts, and on an UNTIL without a zone, but not on this.
        last = _as_the_rule_has_it(next(reversed(entry.ruled.values())), event)
        until = f"{lines.compact(last.astimezone(UTC))}Z" if isinstance(last, datetime) else lines.compact(last)
        parts.append(f"UNTIL={until}")
    skipped = (span for each in entry.dates if each.skipped and (span := entry.ruled.get(original(each))))
    exclusions = [lines.moment("EXDATE", _as_the_rule_has_it(span, event)) for span in skipped]
    return [f"RRULE:{';'.join(sorted(parts, key=lambda part: not part.startswith('FREQ=')))}", *exclusions]


def _as_the_rule_has_it(span: Span, event: Event) -> date:
    """Even a time that a clock change skips."""
    return (
        span.start_date if span.start_time is None else datetime.combine(span.start_date, span.start_time, event.zone)
    )


def _cells(entry: Entry, main: Occurrence, base_url: str) -> Cells:
    """What the standard properties cannot say exactly. People publish calendars, so the private columns stay out."""
    cells: Cells = {"description": "", "end": "", **cells_of(row_of(entry, base_url))}
    span, zone = main.span, entry.event.zone
    start, end = start_and_end(span, zone)
    has_exact_times = Span.between(start, end - ONE_DAY if end and span.all_day else end, zone) == span
    left_out = ["extra", "" if main.title else "title", "" if main.note else "description"]
    for name in [*left_out, "start", "end"] if has_exact_times and "dates" not in cells else left_out:
        cells.pop(name, None)
    return cells


def _own_property(column: str, cell: Cell) -> str:
    name = _OWN_NAMES[column]
    return lines.text(name, cell if isinstance(cell, str) else cell_text(cell)) or f"{name}:"
