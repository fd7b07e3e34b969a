"""Narrows a search to the documents, and then the dates, that meet its conditions."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from events.search.index import geometry, keys
from events.search.index.arrays import Ints, Mask, ranges
from events.search.index.snapshot import Snapshot
from events.search.query import periods, place_names
from events.search.query.parameters import SearchQuery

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
    matches.keep(periods.overlapping(snapshot, matches.dates, query, now))
    if snapshot.has_cancellations and not query.include_cancelled:
        cancelled = snapshot.columns["cancelled"].take(matches.dates)
        if np.count_nonzero(cancelled):
            matches.keep(~cancelled)
    if has_hours := query.time_from or query.time_to:
        matches.keep(periods.in_hours(snapshot, matches.dates, query))
    if has_hours or query.weekdays or query.not_dates:
        matches.keep(periods.on_a_wanted_day(snapshot, matches.dates, query, now))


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
        yield snapshot.remember(place_names.by_name, ("venue", query.venue))
    if query.places:
        yield _in_any_of(snapshot, query.places, query.country)
    if query.not_places:
        yield _all_but(snapshot, _in_any_of(snapshot, query.not_places, query.country))
    if query.organiser:
        yield snapshot.remember(place_names.by_name, ("organiser", query.organiser))
    if query.tags:
        yield from (snapshot.having(keys.tag(name)) for name in query.tags)
    if query.any_tags:
        yield snapshot.having(*map(keys.tag, query.any_tags))
    if query.language:
        yield snapshot.having(keys.language(query.language))
    if query.online is not None:
        yield snapshot.having(keys.ONLINE if query.online else keys.IN_PERSON)
    if query.free is not None:
        yield _marked(snapshot, keys.FREE, query.free)
    if query.max_price is not None:
        yield snapshot.columns["price"] <= int(round(query.max_price * 100, 3))
    if query.currency:
        yield _either(_marked(snapshot, keys.HAS_A_CURRENCY, False), snapshot.having(keys.currency(query.currency)))
    if query.step_free is not None:
        yield _marked(snapshot, keys.STEP_FREE, query.step_free)
    if query.featured is not None:
        yield _marked(snapshot, keys.FEATURED, query.featured)
    if query.age is not None or query.ages:
        ages = [age for age in (query.age, *(query.ages or ())) if age is not None]
        yield (snapshot.columns["age_min"] <= min(ages)) & (snapshot.columns["age_max"] >= max(ages))


def _marked(snapshot: Snapshot, key: str, is_wanted: bool) -> Mask | None:
    return snapshot.having(key) if is_wanted else _all_but(snapshot, snapshot.having(key))


def _all_but(snapshot: Snapshot, mask: Mask | None) -> Mask:
    return snapshot.live if mask is None else ~mask


def _either(*masks: Mask | None) -> Mask | None:
    present = [mask for mask in masks if mask is not None]
    return reduce(or_, present) if present else None


def _in_any_of(snapshot: Snapshot, names: list[str], country: str | None) -> Mask | None:
    return _either(*(snapshot.remember(place_names.in_place, (name, country)) for name in names))
