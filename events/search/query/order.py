"""Puts matches in order and picks out a page."""

import numpy as np

from events.search.index import geometry, keys
from events.search.index.arrays import Ints, run_starts
from events.search.index.document import minutes
from events.search.index.snapshot import Snapshot
from events.search.query import periods
from events.search.query.filters import Matches, squared_chords
from events.search.query.parameters import SearchQuery
from events.search.text.analysis import fingerprint, fold, title_key

EXACT_TITLE = 1 << 30
AFTER_EVERY_START = 1 << 31
SORT_ALL_BELOW = 64


def favour_exact_titles(snapshot: Snapshot, matches: Matches, text: str) -> None:
    """Rank first a title that is exactly the text, and next a title that has the same words in other forms."""
    alike = (snapshot.columns["title_key"].take(matches.docs) == title_key(text)).nonzero()[0]
    if alike.size and matches.scores is not None:
        as_typed = snapshot.columns["title_as_typed"].take(matches.docs.take(alike)) == fingerprint(fold(text))
        matches.scores[alike] += np.where(as_typed, EXACT_TITLE + EXACT_TITLE // 2, EXACT_TITLE)


def keep_first_dates(snapshot: Snapshot, matches: Matches) -> Ints | None:
    """Keep each event's first matching date, with the best score of all its dates.

    Returns the bounds of each event's matches as they were before, which tell how many more dates it has.
    """
    if not snapshot.has_series and not snapshot.has_parted_events:
        return None
    count, scores = len(matches.docs), matches.scores
    firsts = run_starts(snapshot.columns["event"].take(matches.docs) if snapshot.has_parted_events else matches.docs)
    matches.take(firsts)
    if snapshot.has_parted_events and scores is not None:
        matches.scores = np.maximum.reduceat(scores, firsts)
    return np.append(firsts, count)


def page(snapshot: Snapshot, matches: Matches, query: SearchQuery, centre: geometry.Point | None, now: float) -> Ints:
    """The places in `matches` of the rows asked for. The order is total, so pages neither overlap nor skip."""
    end = query.offset + query.limit
    if not query.limit or query.offset >= len(matches.docs):
        return matches.docs[:0]
    if query.sort == "distance" and centre:
        metres = np.sqrt(squared_chords(snapshot, matches.docs, centre)) * (geometry.EARTH_RADIUS_KM * 1000)
        return _in_order(snapshot, matches.dates, metres.astype(np.int64), query, now)
    if query.sort == "price":
        return _in_order(snapshot, matches.dates, snapshot.remember(_price_ranks, None).take(matches.docs), query, now)
    if query.sort == "featured" and (featured := snapshot.having(keys.FEATURED)) is not None:
        return _in_order(snapshot, matches.dates, np.where(featured.take(matches.docs), 0, 1), query, now)
    if query.sort in ("date", "featured") or matches.scores is None:
        return _in_order(snapshot, matches.dates, None, query, now)
    ranks = -matches.scores
    if len(ranks) < SORT_ALL_BELOW + end:
        return _in_order(snapshot, matches.dates, ranks, query, now)
    # Dates only break ties, so they are read just for the matches that score well enough to reach the page.
    best = (ranks <= _nth_least(ranks, end - 1)).nonzero()[0]
    return best.take(_in_order(snapshot, matches.dates.take(best), ranks.take(best), query, now))


def _price_ranks(snapshot: Snapshot, _: None) -> Ints:
    """A rank has 31 bits, which a price may outgrow."""
    return np.unique(snapshot.columns["price"], return_inverse=True)[1]


def _in_order(snapshot: Snapshot, dates: Ints, ranks: Ints | None, query: SearchQuery, now: float) -> Ints:
    """By rank, then date, then occurrence."""
    end = query.offset + query.limit
    order = _date_order(snapshot, dates, query, now)
    if ranks is not None:
        order += ranks.astype(np.int64) << 32
    occurrences = snapshot.columns["occurrence"]
    if len(order) < SORT_ALL_BELOW + query.limit:
        return np.lexsort((occurrences.take(dates), order))[query.offset : end]
    wanted, skipped = order <= _nth_least(order, min(end, len(order)) - 1), 0
    if query.offset > SORT_ALL_BELOW:
        earlier = order < _nth_least(order, query.offset)
        wanted &= ~earlier
        skipped = int(np.count_nonzero(earlier))
    best = wanted.nonzero()[0]
    ranked = np.lexsort((occurrences.take(dates.take(best)), order.take(best)))
    return best.take(ranked[query.offset - skipped : end - skipped])


def _nth_least(values: Ints, place: int) -> int:
    return int(np.partition(values, place)[place])


def _date_order(snapshot: Snapshot, dates: Ints, query: SearchQuery, now: float) -> Ints:
    """A number for each date to sort by: its start, or its last day if it is already under way.

    Otherwise an exhibition that opened months ago would lead every list. With `date_to`, events that are under way
    come after all those that start within the period.
    """
    columns = snapshot.columns
    order: Ints = columns["begins"].take(dates).astype(np.int64)
    if query.date_from:
        under_way = periods.local(snapshot, "first_day", query.time_zone).take(dates) < query.date_from.toordinal()
    else:
        under_way = (columns["first_day_ends"].take(dates) <= minutes(now)) & (columns["over_at"].take(dates) > now)
    places = under_way.nonzero()[0]
    if places.size:
        order[places] = columns["last_day_ends"].take(dates.take(places))
        order[places] += AFTER_EVERY_START if query.date_to else -1
    return order
