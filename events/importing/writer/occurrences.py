"""The rows that a record's dates become, and how they change when the record does."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from events.importing.cells.dates import expansion
from events.importing.record import Content, Series
from events.importing.writer.catalogue import Catalogue
from events.schedule.expansion import starting_at, wall_start
from events.span import Span

COLUMNS = (
    "original_date",
    "original_time",
    *Span._fields,
    "skipped",
    "status",
    "title",
    "note",
    "venue_id",
    "from_rule",
    "moved",
)
_CHANGEABLE = ("span", "skipped", "status", "title", "note", "venue_id")
_PLAIN_REPEAT = (False, "scheduled", "", "", None, True, False)


class DateRow(NamedTuple):
    original: datetime
    span: Span
    skipped: bool = False
    status: str = "scheduled"
    title: str = ""
    note: str = ""
    venue_id: int | None = None
    from_rule: bool = False
    moved: bool = False
    id: int | None = None

    def values(self) -> tuple[object, ...]:
        """Those of `COLUMNS`."""
        return (self.original.date(), self.original.time(), *self.span, *self[2:-1])


class Schedule(NamedTuple):
    rows: dict[datetime, DateRow]
    series: Series | None = None
    expanded_until: date | None = None


def schedule_of(content: Content, catalogue: Catalogue) -> Schedule:
    rows, horizon = {}, None
    if series := content.series:
        spans, horizon = expansion(series, ZoneInfo(content.details["time_zone"]))
        rows = {wall_start(span): DateRow(wall_start(span), span, from_rule=True) for span in spans}
    for original, span, skipped, status, title, note, place in content.dates:
        # Beyond the horizon, an exception waits for the rule to reach it.
        is_exception = skipped or wall_start(span) != original
        from_rule = original in rows or bool(horizon and original.date() > horizon and is_exception)
        moved = bool(from_rule and series and span != starting_at(original, series.first))
        rows[original] = DateRow(original, span, skipped, status, title, note, catalogue.venue(place), from_rule, moved)
    return Schedule(rows, series, horizon)


def merge_schedules(base: Schedule, new: Schedule, here: Schedule) -> tuple[Schedule, bool]:
    """`here` with the changes from `base` to `new`, and whether any of them gave way to a change made by hand.

    A date keeps its row, and so its id, when the source moves it.
    """
    is_ruled_by_hand = here.series not in (base.series, new.series)
    gave_way = is_ruled_by_hand and base.series != new.series
    rows = dict(here.rows)
    pairs = _pairs(base, new)
    mine = [old and rows.pop(old.original, None) for old, _fresh in pairs]
    merged = []
    for (old, fresh), row in zip(pairs, mine, strict=True):
        row = row or (fresh and rows.pop(fresh.original, None))
        if row and fresh:
            row, lost = _merge_row(old or DateRow(fresh.original, fresh.span), fresh, row, is_ruled_by_hand)
            gave_way |= lost
        elif row and old:
            is_untouched = row[:7] == old[:7] and not is_ruled_by_hand
            row, gave_way = (None, gave_way) if is_untouched else (row, True)
        elif fresh and not is_ruled_by_hand:
            was_never_made = not old or (here.expanded_until and old.original.date() > here.expanded_until)
            row, gave_way = (fresh, gave_way) if was_never_made else (None, gave_way or old != fresh)
        if row:
            merged.append(row)
    rows |= {row.original: row for row in merged}
    return (here._replace(rows=rows) if is_ruled_by_hand else new._replace(rows=rows)), gave_way


def _pairs(base: Schedule, new: Schedule) -> list[tuple[DateRow | None, DateRow | None]]:
    """By original start, or else by day, or else the only one with the only one."""
    pairs: list[tuple[DateRow | None, DateRow | None]] = []
    left: dict[date, list[DateRow]] = defaultdict(list)
    for original, old in sorted(base.rows.items(), reverse=True):
        if original not in new.rows:
            left[original.date()].append(old)
    for original, fresh in sorted(new.rows.items()):
        same_day = left.get(original.date())
        pairs.append((base.rows.get(original) or (same_day.pop() if same_day else None), fresh))
    if len(base.rows) == len(new.rows) == 1:
        return [(*base.rows.values(), *new.rows.values())]  # type: ignore[list-item]
    return pairs + [(old, None) for rows in left.values() for old in rows]


def _merge_row(old: DateRow, fresh: DateRow, row: DateRow, is_ruled_by_hand: bool) -> tuple[DateRow, bool]:
    if old.span != row.span != fresh.span and (span := _with_edited_length(old.span, fresh.span, row.span)):
        row = row._replace(span=span)
        old = old._replace(span=fresh.span)
    changed = [name for name in _CHANGEABLE if getattr(fresh, name) not in (getattr(old, name), getattr(row, name))]
    taken = {name: getattr(fresh, name) for name in changed if getattr(row, name) == getattr(old, name)}
    row = row._replace(**taken)
    if is_ruled_by_hand:
        row = row._replace(moved=row.moved or (row.from_rule and "span" in taken))
    else:
        moved = fresh.moved or (row.span != fresh.span and (fresh.from_rule or row.moved))
        row = row._replace(original=fresh.original, from_rule=fresh.from_rule, moved=moved)
    return row, len(taken) < len(changed)


def _with_edited_length(old: Span, fresh: Span, here: Span) -> Span | None:
    """Where only the end was edited here, and the source has only moved the date, both changes hold."""
    is_move = old[:2] == here[:2] != fresh[:2] and starting_at(wall_start(fresh), old) == fresh
    return starting_at(wall_start(fresh), here) if is_move else None


def shown(schedule: Schedule, here: Schedule) -> tuple[object, set[tuple[object, ...]]]:
    """Without what only the passing of time changes: the dates beyond the horizon that the event has now."""
    horizon = here.expanded_until if schedule.series == here.series else None
    rows: set[tuple[object, ...]] = {
        row[1:7]
        for original, row in schedule.rows.items()
        if not (horizon and original.date() > horizon and row[2:-1] == _PLAIN_REPEAT)
    }
    return schedule.series, rows
