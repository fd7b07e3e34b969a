"""A time zone as a VTIMEZONE of yearly rules.

The icalendar package lists each clock change as an RDATE instead, and desktop Outlook misreads that.
"""

from bisect import bisect_left
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from events.schedule.rule import WEEKDAYS
from events.span import zone_named

_STEP_SECONDS = 14 * 24 * 3600  # No zone changes its clocks twice in this time.


@dataclass
class _Observance:
    """One clock change, and its repeats in the years that follow."""

    onset: datetime
    """By the clock before it."""
    before: timedelta
    after: timedelta
    name: str
    is_daylight: bool
    weeks: set[int]
    """Which of the month's days of that weekday it always is. -1 is the last."""
    last: datetime

    def kind(self) -> object:
        return self.onset.month, self.onset.weekday(), self.onset.time(), self.before, self.after, self.name


def vtimezone(name: str, first_year: int, last_year: int) -> Iterator[str]:
    """Exact for these years. The rules that hold after them are left to run on."""
    zone, opening = zone_named(name), datetime(first_year - 1, 1, 1)
    observances = _yearly(_changes(zone, first_year - 1, last_year + 1))
    if not observances or observances[0].onset.year >= first_year:
        offset = zone.utcoffset(opening) or timedelta()
        observances.insert(0, _Observance(opening, offset, offset, zone.tzname(opening) or "", False, set(), opening))
    yield from ("BEGIN:VTIMEZONE", f"TZID:{name}")
    for each in observances:
        kind = "DAYLIGHT" if each.is_daylight else "STANDARD"
        yield from (f"BEGIN:{kind}", f"DTSTART:{_compact(each.onset)}", f"TZNAME:{each.name}")
        yield from (f"TZOFFSETFROM:{_offset(each.before)}", f"TZOFFSETTO:{_offset(each.after)}")
        if each.last != each.onset:
            rule = (
                f"RRULE:FREQ=YEARLY;BYMONTH={each.onset.month};BYDAY={min(each.weeks)}{WEEKDAYS[each.onset.weekday()]}"
            )
            # Two days on, as some programs read UNTIL by the local clock.
            yield rule if each.last.year > last_year else f"{rule};UNTIL={_compact(each.last + timedelta(2))}Z"
        yield f"END:{kind}"
    yield "END:VTIMEZONE"


def _yearly(changes: Iterator[_Observance]) -> list[_Observance]:
    observances: list[_Observance] = []
    latest: dict[object, _Observance] = {}
    for change in changes:
        known = latest.get(change.kind())
        if known and known.last.year == change.onset.year - 1 and known.weeks & change.weeks:
            known.last, known.weeks = change.onset, known.weeks & change.weeks
        else:
            observances.append(change)
            latest[change.kind()] = change
    return observances


def _changes(zone: ZoneInfo, first_year: int, last_year: int) -> Iterator[_Observance]:
    """`zoneinfo` does not list them, so they are found by halving."""

    def at(second: int) -> datetime:
        return datetime.fromtimestamp(second, zone)

    start, stop = (int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in (first_year, last_year + 1))
    offset = at(start).utcoffset() or timedelta()
    for high in range(start, stop + _STEP_SECONDS, _STEP_SECONDS):
        if at(high).utcoffset() == offset:
            continue
        low = high - _STEP_SECONDS
        second = low + bisect_left(range(low, high), True, key=lambda second: at(second).utcoffset() != offset)
        old, new = at(second - 1), at(second)
        after = new.utcoffset() or timedelta()
        onset = new.replace(tzinfo=None, fold=0) - after + offset
        is_last = onset.day + 7 > monthrange(onset.year, onset.month)[1]
        weeks = {(onset.day + 6) // 7, *([-1] if is_last else [])}
        is_daylight = after > offset and bool(old.dst() or new.dst())
        yield _Observance(onset, offset, after, new.tzname() or "", is_daylight, weeks, onset)
        offset = after


def _offset(offset: timedelta) -> str:
    return datetime.now(timezone(offset)).strftime("%z")


def _compact(moment: datetime) -> str:
    return f"{moment.year:04}{moment:%m%dT%H%M%S}"
