"""One span, from the cells that may hold its start, end and length."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.importing.cells.clocks import Clock, is_open_end, ordinary_times, read_clock, read_clocks
from events.importing.cells.moments import read_duration, read_moment
from events.importing.cells.ranges import split_range
from events.importing.cells.text import quoted, yes
from events.importing.errors import BadValue
from events.importing.record import Cells
from events.span import EARLIEST_DATE, LATEST_DATE, MIDNIGHT, ONE_DAY, Span

_TIME_FIELDS = frozenset({"start_time", "end", "end_time", "duration", "all_day"})
_HAS_DATE = re.compile(r"^\d{4}[-/年]\d\d?[-/月]|^\d{8}|\d/\d\d?/\d|[ .](19|20)\d\d[ ,]+\S*\d:")


class EndsBeforeStart(BadValue):
    def __init__(self, cells: Cells, without_end: Span) -> None:
        end = " ".join(cells[field] for field in ("end", "end_time", "duration") if field in cells)
        super().__init__(_("The end, %s, is before the start.") % quoted(end))
        self.without_end = without_end


class SpanReader:
    def __init__(self, is_day_first: Callable[[], bool]) -> None:
        self._is_day_first = is_day_first
        self.moment = lru_cache(maxsize=16_384)(self._moment)

    def span(self, cells: Cells, zone: ZoneInfo) -> Span:
        if "start" not in cells:
            raise BadValue(_("It has no start date."))
        cells = split_range(cells, zone, self.moment)
        start = self.moment(cells["start"])
        if _TIME_FIELDS.isdisjoint(cells):
            return Span.between(start, None, zone)
        start, end = self._with_times(start, cells, zone)
        if "all_day" in cells and yes(cells["all_day"], "all_day"):
            start, end = _whole_days(start, end, zone)
        elif isinstance(end, datetime) and not isinstance(start, datetime):
            end = _day(end, zone)
        span = Span.between(start, end, zone)
        if end and not _is_in_order(span):
            raise EndsBeforeStart(cells, Span.between(start, None, zone))
        return span

    def _moment(self, text: str) -> date:
        moment = read_moment(text, self._is_day_first)
        if not EARLIEST_DATE.year < moment.year < LATEST_DATE.year:
            raise BadValue(_("The year of %s is not plausible.") % quoted(text))
        return moment.replace(microsecond=0) if isinstance(moment, datetime) else moment

    def _with_times(self, start: date, cells: Cells, zone: ZoneInfo) -> tuple[date, date | None]:
        clock = end_clock = end = None
        if _HAS_DATE.search(text := cells.get("start_time", "")):
            start = self.moment(text)
        elif text:
            clock, end_clock = read_clocks(text)
        # A column called "end" may hold times alone, and one called "end time" whole dates.
        for field in ("end", "end_time"):
            if not (text := cells.get(field, "")):
                continue
            if _HAS_DATE.search(text):
                end = self.moment(text)
            elif found := read_clock(text):
                end_clock = found
            elif not is_open_end(text):
                end, end_clock = (self.moment(text), end_clock) if field == "end" else (end, read_clocks(text)[0])
        if end_clock and not clock and isinstance(start, datetime):
            clock = Clock(start.timetz(), is_digital=True)
        if clock:
            is_one_day = not end or end.toordinal() == start.toordinal()
            first, last = clock.time, end_clock and end_clock.time
            if is_one_day:
                first, last = ordinary_times(clock, end_clock)
            start = datetime.combine(start, first)
            if last is not None:
                finish = datetime.combine(end or start, last, last.tzinfo or first.tzinfo)
                is_overnight = not end and last.replace(tzinfo=None) < start.time()
                return start, finish + ONE_DAY if is_overnight or cells.get("end_time", "")[:3] == "24:" else finish
        if not end and "duration" in cells:
            return start, _after(start, read_duration(cells["duration"]), zone)
        return start, end


def _day(moment: date, zone: ZoneInfo) -> date:
    return Span.between(moment, None, zone).start_date


def _whole_days(start: date, end: date | None, zone: ZoneInfo) -> tuple[date, date | None]:
    """Outlook ends an all-day event at the midnight after it. A midnight means its own day, whatever its offset."""
    first, last = (
        moment.date() if isinstance(moment, datetime) and moment.time() == MIDNIGHT else _day(moment, zone)
        for moment in (start, end or start)
    )
    if isinstance(end, datetime) and last > first and MIDNIGHT in (end.time(), Span.between(end, None, zone)[1]):
        last -= ONE_DAY
    return first, last if end else None


def _after(start: date, length: timedelta, zone: ZoneInfo) -> date | None:
    """As in RFC 5545, days are counted on the calendar, and hours as they pass."""
    if abs(length.days) > (LATEST_DATE - _day(start, zone)).days - 2 or length.days < -365:
        raise BadValue(_("The duration is not plausible."))
    if not isinstance(start, datetime):
        return start + timedelta(length.days - 1) if length.days else None
    days_later = (start.astimezone(zone) if start.tzinfo else start.replace(tzinfo=zone)) + timedelta(length.days)
    return days_later.astimezone(UTC) + timedelta(seconds=length.seconds)


def _is_in_order(span: Span) -> bool:
    if span.end_date != span.start_date:
        return (span.end_date or span.start_date) >= span.start_date
    if span.start_time is None or span.end_time is None:
        return True
    return span.end_time >= span.start_time or (span.end_fold and not span.start_fold)
