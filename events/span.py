"""When something happens, as the clock on its wall shows it.

Dates are kept as wall-clock values beside the event's zone, not as instants. An all-day date then cannot slip by a
day, and 19:30 stays 19:30 when the zone is corrected or its government moves the clock change.
"""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

ONE_DAY = timedelta(days=1)
MIDNIGHT = time()
# Wide enough for any calendar, and far enough from Python's own limits that date arithmetic cannot overflow.
EARLIEST_DATE = date(1000, 1, 1)
LATEST_DATE = date(2999, 12, 31)


@cache
def zone_named(name: str) -> ZoneInfo:
    """`ZoneInfo` keeps only eight zones, and reads any other from the disk again."""
    return ZoneInfo(name)


class Span(NamedTuple):
    """No `start_time` means all day, and `end_date` is then the last day. No `end_date` means the end is unknown.

    A fold is true for the second pass through an hour that a clock change repeats.
    """

    start_date: date
    start_time: time | None = None
    end_date: date | None = None
    end_time: time | None = None
    start_fold: bool = False
    end_fold: bool = False

    @classmethod
    def between(cls, start: date, end: date | None, zone: ZoneInfo) -> Self:
        """Build from dates or datetimes. Naive ones are wall-clock times; aware ones are moved into `zone`."""
        start_date, start_time, start_fold = _on_the_wall(start, zone)
        end_date, end_time, end_fold = _on_the_wall(end, zone) if end else (None, None, False)
        return cls(start_date, start_time, end_date, end_time, start_fold, end_fold)

    @property
    def all_day(self) -> bool:
        return self.start_time is None

    @property
    def last_date(self) -> date:
        """The last local day that it touches: ending at midnight does not touch the day after."""
        if self.end_date is None:
            return self.start_date
        return max(self.start_date, self.end_date - ONE_DAY) if self.end_time == MIDNIGHT else self.end_date

    def start(self, zone: ZoneInfo) -> date:
        """An aware datetime, or a date if all day."""
        return self.start_date if self.start_time is None else self.begins_at(zone)

    def end(self, zone: ZoneInfo) -> date | None:
        """An aware datetime; the last day if no time is known; None if a timed span's end is unknown."""
        if self.end_time is not None:
            return self.over_at(zone)
        return self.last_date if self.all_day else self.end_date

    def begins_at(self, zone: ZoneInfo) -> datetime:
        return _instant(self.start_date, self.start_time or MIDNIGHT, self.start_fold, zone)

    def over_at(self, zone: ZoneInfo) -> datetime:
        """When it stops being upcoming: at its end time, or else when its last day is over."""
        if self.end_date is not None and self.end_time is not None:
            end = _instant(self.end_date, self.end_time, self.end_fold, zone)
            # A start in the hour that a clock change skips is pushed on, and may pass the end.
            return max(end, self.begins_at(zone), key=datetime.timestamp)
        return _instant(self.last_date + ONE_DAY, MIDNIGHT, False, zone)


def _on_the_wall(moment: date, zone: ZoneInfo) -> tuple[date, time | None, bool]:
    if not isinstance(moment, datetime):
        return moment, None, False
    local = moment.astimezone(zone) if moment.tzinfo else moment
    return local.date(), local.time(), bool(local.fold)


def _instant(day: date, clock: time, fold: bool, zone: ZoneInfo) -> datetime:
    # The trip through UTC moves a time that a clock change skips to the one that RFC 5545 means by it.
    return datetime.combine(day, clock.replace(fold=fold), zone).astimezone(UTC).astimezone(zone)
