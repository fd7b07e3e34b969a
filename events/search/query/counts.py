"""Counts events by tag, place and month: a search's facets, and the vocabulary of the whole catalogue."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

import numpy as np

from events.search.index.arrays import Ints
from events.search.index.segment import Listing
from events.search.index.snapshot import Snapshot
from events.search.query import periods
from events.search.query.filters import Matches
from events.search.results import FacetCount, Facets, Vocabulary

MAX_FACET_VALUES = 50


def facets_of(snapshot: Snapshot, matches: Matches, time_zone: str | None) -> Facets:
    rows = np.bincount(matches.docs, minlength=snapshot.size)

    def commonest(kind: str) -> list[FacetCount]:
        listings = [(reader.labels[kind], rows[span]) for reader, span in snapshot.segments()]
        counts = _add_up((listing, listing.totals(weights, 0, len(listing))) for listing, weights in listings)
        return [{"value": name, "count": count} for name, count in list(counts.items())[:MAX_FACET_VALUES]]

    return {
        "tags": commonest("tags"),
        "cities": commonest("cities"),
        "countries": commonest("countries"),
        "months": _months(periods.local(snapshot, "first_day", time_zone).take(matches.dates)),
    }


def vocabulary_of(snapshot: Snapshot) -> Vocabulary:
    def aliases(kind: str) -> dict[str, str]:
        pairs = (pair.partition("\0") for pair in reversed(events_by_label(snapshot, kind)))
        return {alias: name for alias, _, name in pairs}

    return Vocabulary(
        tags=events_by_label(snapshot, "tags"),
        tag_aliases=aliases("aliases"),
        cities=events_by_label(snapshot, "cities"),
        countries=events_by_label(snapshot, "countries"),
        venues=events_by_label(snapshot, "venues"),
        venue_aliases=aliases("venue_aliases"),
        organisers=events_by_label(snapshot, "organisers"),
    )


def events_by_label(snapshot: Snapshot, kind: str) -> dict[str, int]:
    """Commonest first."""
    listings = [(reader.labels[kind], snapshot.live[span]) for reader, span in snapshot.segments()]
    return _add_up((listing, listing.event_totals(live)) for listing, live in listings)


def _add_up(totals: Iterable[tuple[Listing, Ints]]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for listing, numbers in totals:
        present, names = numbers.nonzero()[0], listing.names
        for place, number in zip(present.tolist(), numbers[present].tolist(), strict=True):
            counts[names[place]] = counts.get(names[place], 0) + number
    return {name: counts[name] for name in sorted(sorted(counts), key=counts.__getitem__, reverse=True)}


def _months(days: Ints) -> list[FacetCount]:
    if not days.size:
        return []
    first = days.min()
    by_day = np.bincount(days - first)
    present = by_day.nonzero()[0]
    counts: Counter[str] = Counter()
    for day, count in zip((present + first).tolist(), by_day[present].tolist(), strict=True):
        counts[_month_of(day)] += count
    return [{"value": month, "count": count} for month, count in counts.items()]


@lru_cache(maxsize=4096)
def _month_of(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()[:7]
