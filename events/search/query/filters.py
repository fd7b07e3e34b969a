"""Narrows a search to the documents, and then the dates, that meet its conditions."""

from collections.abc import Iterator
from datetime import time
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from events.search.index import geometry, keys
from events.search.index.arrays import Ints, Mask, ranges
from events.search.index.document import ALL_DAY
from events.search.index.snapshot import Snapshot
from events.search.query import place_names
from events.search.query.parameters import SearchQuery
from events.search.query.values import Weekday

DEFAULT_RADIUS_KM = 50


class Matches:
    """Documents with their scores; after `list_dates`, each is repeated for each of its dates."""

    __slots__ = ("dates", "docs", "scores")

    def __init__(self, docs: Ints, scores: Ints | None = None) -> None:
        self.docs = self.dates = docs
        self.scores = scores

    def keep(self, mask: Mask) -> None:
        self.take(mask.nonzero()[0])

    def take(self, places: Ints) -> None:
        docs = self.docs.take(places)
        self.dates = docs if self.dates is self.docs else self.dates.take(places)
        self.docs = docs
        if self.scores is not None:
            self.scores = self.scores.take(places)

    def list_dates(self, snapshot: Snapshot) -> None:
        if snapshot.has_series:
            counts = snapshot.columns["date_count"].take(self.docs)
            self.dates = ranges(snapshot.first_dates.take(self.docs), counts)
            self.docs = self.docs.repeat(counts)
            if self.scores is not None:
                self.scores = self.scores.repeat(counts)


def narrow(snapshot: Snapshot, matches: Matches, query: SearchQuery, centre: geometry.Point | None, now: float) -> None:
    for mask in _document_masks(snapshot, query):
        matches.take(matches.docs[:0] if mask is None else mask.take(matches.docs).nonzero()[0])
    if centre:
        radius = query.radius_km or (np.inf if query.sort == "distance" else DEFAULT_RADIUS_KM)
        matches.keep(squared_chords(snapshot, matches.docs, centre) <= geometry.squared_chord(radius))
    matches.list_dates(snapshot)
    _keep_period(snapshot, matches, query, now)
    if snapshot.has_cancellations and not query.include_cancelled:
        matches.keep(~snapshot.columns["cancelled"].take(matches.dates))
    if query.weekdays:
        wanted = np.array([day in query.weekdays for day in get_args(Weekday)])
        matches.keep(wanted.take((snapshot.columns["first_day"].take(matches.dates) - 1) % 7))
    if query.time_from or query.time_to:
        matches.keep(_in_hours(snapshot.columns["clock"].take(matches.dates), query.time_from, query.time_to))


def squared_chords(snapshot: Snapshot, docs: Ints, centre: geometry.Point) -> NDArray[np.float64]:
    """Not a number for an event that has no place, or is only online."""
    total = np.zeros(len(docs))
    for axis, coordinate in zip("xyz", centre, strict=True):
        gap = snapshot.columns[axis].take(docs)
        gap -= coordinate
        gap *= gap
        total += gap
    return total


def _document_masks(snapshot: Snapshot, query: SearchQuery) -> Iterator[Mask | None]:
    """None stands for a condition that no event meets."""
    if query.locality:
        yield snapshot.remember(place_names.in_locality, (query.locality, query.country))
    if query.country:
        yield snapshot.remember(place_names.in_country, query.country)
    if query.venue:
        yield snapshot.remember(_by_name, ("venue", query.venue))
    if query.organiser:
        yield snapshot.remember(_by_name, ("organiser", query.organiser))
    if query.tags:
        yield from (snapshot.having(keys.tag(name)) for name in query.tags)
    if query.any_tags:
        yield snapshot.having(*map(keys.tag, query.any_tags))
    if query.language:
        yield snapshot.having(keys.language(query.language))
    if query.online is not None:
        yield snapshot.having(keys.ONLINE if query.online else keys.IN_PERSON)
    if query.free is not None:
        free = snapshot.having(keys.FREE)
        yield free if query.free else snapshot.live if free is None else ~free
    if query.age is not None:
        yield (snapshot.columns["age_min"] <= query.age) & (snapshot.columns["age_max"] >= query.age)


def _by_name(snapshot: Snapshot, kind_and_name: tuple[str, str]) -> Mask | None:
    """Those of exactly that name or, if there are none, whose name has all its words."""
    if (mask := snapshot.having(keys.named(*kind_and_name))) is not None:
        return mask
    for key in keys.name_parts(*kind_and_name):
        if (part := snapshot.having(key)) is None:
            return None
        mask = part if mask is None else mask & part
    return mask


def _keep_period(snapshot: Snapshot, matches: Matches, query: SearchQuery, now: float) -> None:
    columns, dates = snapshot.columns, matches.dates
    if query.date_from:
        mask = columns["last_day"].take(dates) >= query.date_from.toordinal()
        if query.date_to:
            mask &= columns["first_day"].take(dates) <= query.date_to.toordinal()
    elif query.date_to:
        mask = columns["first_day"].take(dates) <= query.date_to.toordinal()
    else:
        mask = columns["over_at"].take(dates) > int(now)
    matches.keep(mask)


def _in_hours(clocks: Ints, earliest: time | None, latest: time | None) -> Mask:
    start, end = (
        each.hour * 3600 + each.minute * 60 + each.second for each in (earliest or time.min, latest or time.max)
    )
    after, before = clocks >= start, clocks <= end
    within: Mask = (clocks == ALL_DAY) | (after & before if start <= end else after | before)
    return within
