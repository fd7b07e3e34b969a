"""Narrows a search to the dates that are on the days, and at the hours, asked for."""

from datetime import date, datetime, time
from typing import get_args

import numpy as np
from django.conf import settings

from events.search.index.arrays import Ints, Mask
from events.search.index.document import ALL_DAY, unix_times
from events.search.index.snapshot import Snapshot
from events.search.query.parameters import SearchQuery
from events.search.query.values import Weekday
from events.span import zone_named

DAY_SECONDS = 86_400
UNIX_EPOCH = date(1970, 1, 1).toordinal()
_ON_THE_CLOCK = ("first_day", "last_day", "clock")


def local(snapshot: Snapshot, column: str, time_zone: str | None) -> Ints:
    """`first_day`, `last_day` or `clock`. Given the visitor's zone, events that are only online are on that clock."""
    if not time_zone:
        return snapshot.columns[column]
    moved: Ints = snapshot.remember(_on_visitors_clock, time_zone)[_ON_THE_CLOCK.index(column)]
    return moved


def overlapping(snapshot: Snapshot, dates: Ints, query: SearchQuery, now: float) -> Mask:
    """Which dates touch the period or, without one, have not ended."""
    if query.date_from:
        mask = local(snapshot, "last_day", query.time_zone).take(dates) >= query.date_from.toordinal()
        if query.date_to:
            mask &= local(snapshot, "first_day", query.time_zone).take(dates) <= query.date_to.toordinal()
        return mask
    if query.date_to:
        return local(snapshot, "first_day", query.time_zone).take(dates) <= query.date_to.toordinal()
    return snapshot.columns["over_at"].take(dates) > int(now)


def in_hours(snapshot: Snapshot, dates: Ints, query: SearchQuery) -> Mask:
    clocks = local(snapshot, "clock", query.time_zone).take(dates)
    start, end = (
        each.hour * 3600 + each.minute * 60 + each.second
        for each in (query.time_from or time.min, query.time_to or time.max)
    )
    after, before = clocks >= start, clocks <= end
    within: Mask = (clocks == ALL_DAY) | (after & before if start <= end else after | before)
    return within


def on_a_wanted_day(snapshot: Snapshot, dates: Ints, query: SearchQuery, now: float) -> Mask:
    """Which dates start on a day that is in the period, is one of the weekdays and is not left out.

    So a Friday night that ends at 01:00 is not on Saturday. For a run of several days, any of its days will do.
    """
    first = local(snapshot, "first_day", query.time_zone).take(dates)
    last = np.where(
        snapshot.columns["is_run"].take(dates), local(snapshot, "last_day", query.time_zone).take(dates), first
    )
    if query.date_from:
        first = np.maximum(first, query.date_from.toordinal())
    elif not query.date_to:
        today = datetime.fromtimestamp(now, zone_named(query.time_zone or settings.TIME_ZONE))
        first = np.clip(today.toordinal(), first, last)
    if query.date_to:
        last = np.minimum(last, query.date_to.toordinal())
    return _wanted_days_before(last + 1, query) > _wanted_days_before(first, query)


def _wanted_days_before(days: Ints, query: SearchQuery) -> Ints:
    """Counted from ordinal 1, which is a Monday."""
    is_wanted = [not query.weekdays or weekday in query.weekdays for weekday in get_args(Weekday)]
    left_out = sorted({day.toordinal() for day in query.not_dates or () if is_wanted[day.weekday()]})
    weeks, weekdays = np.divmod(days - 1, 7)
    counts: Ints = weeks * sum(is_wanted) + np.cumsum([0, *is_wanted]).take(weekdays)
    return counts - np.searchsorted(left_out, days) if left_out else counts


def _on_visitors_clock(snapshot: Snapshot, time_zone: str) -> Ints:
    columns = snapshot.columns
    table = first, last, clock = np.stack([columns[name] for name in _ON_THE_CLOCK])
    dates = columns["has_no_wall_clock"].nonzero()[0]
    length = last[dates] - first[dates]
    first[dates], clock[dates] = _days_and_clocks(unix_times(columns["begins"][dates]), time_zone)
    last[dates] = first[dates] + length
    ending = dates[columns["has_end_time"][dates]]
    last[ending] = np.maximum(first[ending], _days_and_clocks(columns["over_at"][ending] - 1, time_zone)[0])
    return table


def _days_and_clocks(moments: Ints, time_zone: str) -> tuple[Ints, Ints]:
    zone = zone_named(time_zone)
    distinct, places = np.unique(moments, return_inverse=True)
    offsets = np.array([datetime.fromtimestamp(each, zone).utcoffset() for each in distinct.tolist()], "m8[s]")
    days, clocks = np.divmod(moments + offsets.astype(np.int64).take(places), DAY_SECONDS)
    return days + UNIX_EPOCH, clocks
