"""A search's matches by day and by place, for a calendar and a map. Only the rows that are shown are read."""

import time
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, get_args

import numpy as np

from events.search.engine import find, rows_of
from events.search.index import geometry, keys
from events.search.index.arrays import Ints, run_starts
from events.search.index.document import ALL_DAY
from events.search.index.snapshot import Snapshot
from events.search.query import SearchQuery, periods
from events.search.query.values import Weekday
from events.search.results import EventRow
from events.search.snapshots import source

LONG_RUN_DAYS = 7
"""A run of more days than this would crowd out everything else, so it is an entry only of its first day."""


class Entry(NamedTuple):
    row: EventRow
    minute: int | None
    """Of the day, at which it starts. None if it is on all day, or began on an earlier one."""


class Day(NamedTuple):
    entries: list[Entry]
    """In the order of the clock. Where there are too many, featured events are kept."""
    left_out: int
    ongoing: int
    """Long runs that began on an earlier day."""
    total: int
    """What a search of every date on this day finds, which includes the end of the night before."""


class Days(NamedTuple):
    days: dict[date, Day]
    long_runs: list[EventRow]
    long_run_count: int


class Spot(NamedTuple):
    latitude: float
    longitude: float
    events: int
    sample: EventRow


class Spots(NamedTuple):
    spots: list[Spot]
    """The busiest first."""
    left_out: int
    unplaced: int
    """Events that are only online, or whose place is not known."""


def by_day(query: SearchQuery, days: Sequence[date], *, per_day: int, long_runs: int) -> Days:
    """The days must lie within the query's dates."""
    snapshot = source.current()
    matches = find(snapshot, query, time.time()).matches
    clocks = periods.local(snapshot, "clock", query.time_zone)
    featured = snapshot.having(keys.FEATURED)
    is_ordinary = np.ones(len(matches.docs), bool) if featured is None else ~featured.take(matches.docs)
    matches.take(np.argsort(is_ordinary * (periods.DAY_SECONDS + 1) + clocks.take(matches.dates), kind="stable"))

    first = periods.local(snapshot, "first_day", query.time_zone).take(matches.dates)
    last = periods.local(snapshot, "last_day", query.time_zone).take(matches.dates)
    is_run = snapshot.columns["is_run"].take(matches.dates)
    is_long = last - first >= LONG_RUN_DAYS

    def rows(places: Ints) -> list[EventRow]:
        return rows_of(snapshot, matches.docs.take(places), matches.dates.take(places))

    def day_of(number: int) -> Day:
        touches = (first <= number) & (last >= number)
        listed = ((first == number) | (touches & is_run & ~is_long)).nonzero()[0]
        shown = listed[:per_day]
        starts = np.where(first.take(shown) == number, clocks.take(matches.dates.take(shown)), ALL_DAY)
        order = np.argsort(starts, kind="stable")
        minutes = [None if start == ALL_DAY else start // 60 for start in starts.take(order).tolist()]
        entries = list(map(Entry, rows(shown.take(order)), minutes))
        ongoing = touches & is_long & (first < number)
        return Day(entries, len(listed) - len(shown), int(ongoing.sum()), int(touches.sum()))

    runs = is_long.nonzero()[0][:long_runs]
    return Days(
        {day: day_of(day.toordinal()) for day in days if _is_wanted(day, query)},
        rows(runs.take(np.argsort(last.take(runs), kind="stable"))),
        int(is_long.sum()),
    )


def by_place(query: SearchQuery, *, limit: int) -> Spots:
    """An event counts once at each place where it has a matching date."""
    snapshot = source.current()
    docs, dates = (matches := find(snapshot, query, time.time()).matches).docs, matches.dates
    events, spots = snapshot.columns["event"].take(docs), snapshot.remember(_spot_numbers, None).take(docs)
    placed = (spots >= 0).nonzero()[0]
    unplaced = len(run_starts(events)) - len(run_starts(events.take(placed)))
    # An event's documents lie together, and a stable sort keeps them so.
    placed = placed.take(np.argsort(spots.take(placed), kind="stable"))
    placed = placed.take(run_starts(spots.take(placed), events.take(placed)))
    starts = run_starts(spots.take(placed))
    counts = np.diff(starts, append=len(placed))
    busiest = np.argsort(-counts, kind="stable")[:limit]
    samples = placed.take(starts.take(busiest))
    points = zip(*(snapshot.columns[axis].take(docs.take(samples)).tolist() for axis in "xyz"), strict=True)
    rows = rows_of(snapshot, docs.take(samples), dates.take(samples))
    found = zip(map(geometry.coordinates_of, points), counts.take(busiest).tolist(), rows, strict=True)
    return Spots([Spot(*at, count, row) for at, count, row in found], len(starts) - len(busiest), unplaced)


def _is_wanted(day: date, query: SearchQuery) -> bool:
    weekday = get_args(Weekday)[day.weekday()]
    return (not query.weekdays or weekday in query.weekdays) and day not in (query.not_dates or ())


def _spot_numbers(snapshot: Snapshot, _: None) -> Ints:
    """One number for all the documents at one point, and -1 for those that are nowhere."""
    x, y, z = (snapshot.columns[axis] for axis in "xyz")
    return np.where(np.isnan(x), -1, np.unique(np.nan_to_num(z + 1j * np.arctan2(y, x)), return_inverse=True)[1])
