"""The search itself: words, then filters, then order, then rows. Nothing here touches the database."""

import time
from collections.abc import Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

import orjson

from events.search.errors import QueryError
from events.search.index import geometry
from events.search.index.arrays import Ints
from events.search.index.snapshot import Hits, Snapshot
from events.search.meaning import ranking, wish
from events.search.query import (
    SearchQuery,
    completions,
    counts,
    filters,
    order,
    place_names,
    place_spelling,
    spelling,
    word_matches,
)
from events.search.query.filters import Matches
from events.search.query.values import MAX_SEARCH_LENGTH
from events.search.results import EventRow, SearchResult, Vocabulary
from events.search.snapshots import source
from events.search.text.analysis import stem, words_of
from events.search.text.syntax import parse

TITLES_CONSIDERED = 25


class Found(NamedTuple):
    query: SearchQuery
    """With its places spelt right."""
    matches: Matches
    centre: geometry.Point | None
    remarks: Mapping[str, object]
    """The members of a result that say how the query was read."""


def search(
    query: SearchQuery, *, now: datetime | None = None, correct_spelling: bool = True, or_nearest: bool = False
) -> SearchResult:
    """`now` is the moment at which an event counts as not yet ended.

    With `or_nearest`, an `about` that nothing suits gives the few events that come closest. On an event loop, await
    `prepare` first.
    """
    result: SearchResult = orjson.loads(
        search_json(query, now=now, correct_spelling=correct_spelling, or_nearest=or_nearest)
    )
    return result


async def prepare(query: SearchQuery) -> None:
    """Have `about` encoded. A search on an event loop never waits for that, and would go by the words alone."""
    if query.about:
        await wish.prepare(query.about)


def search_json(
    query: SearchQuery, *, now: datetime | None = None, correct_spelling: bool = True, or_nearest: bool = False
) -> bytes:
    """Rows are stored as JSON, so a reply needs no parsing on its way out."""
    snapshot, moment = source.current(), now.timestamp() if now else time.time()
    query, matches, centre, remarks = find(snapshot, query, moment, correct_spelling, or_nearest)
    bounds = None if query.each_date else order.keep_first_dates(snapshot, matches)

    page = order.page(snapshot, matches, query, centre, moment)
    docs = matches.docs.take(page)
    if bounds is None:
        endings = [b',"more_dates":0}'] * len(page)
    else:
        endings = [b',"more_dates":%d}' % (count - 1) for count in (bounds.take(page + 1) - bounds.take(page)).tolist()]
    if centre:
        distances = map(geometry.kilometres, filters.squared_chords(snapshot, docs, centre).tolist())
        endings = [b',"distance_km":%.2f%b' % pair for pair in zip(distances, endings, strict=True)]
    rows = snapshot.rows(docs, matches.dates.take(page), endings)

    result: dict[str, object] = {"total": len(matches.docs), "events": orjson.Fragment(rows), **remarks}
    if query.facets:
        result["facets"] = counts.facets_of(snapshot, matches, query.time_zone)
    return orjson.dumps(result)


def find(
    snapshot: Snapshot, query: SearchQuery, moment: float, correct_spelling: bool = True, or_nearest: bool = False
) -> Found:
    """Every date that matches, in no order."""
    if not query.near and (query.radius_km or query.sort == "distance"):
        raise QueryError("near", "is needed for radius_km and for sorting by distance")
    corrected_places: dict[str, str] = {}
    if correct_spelling:
        query, corrected_places = place_spelling.correct(snapshot, query)
    centre = snapshot.remember(place_names.centre_of, (query.near, query.country)) if query.near else None
    matches, corrected = Matches(snapshot.live_docs), None
    if query.search:
        hits, corrected = _match_words(snapshot, query.search, correct_spelling)
        matches = Matches(*hits)
    filters.narrow(snapshot, matches, query, centre, moment)
    about = ranking.keep_suitable(snapshot, matches, query.about, or_nearest=or_nearest) if query.about else None
    if query.search:
        order.favour_exact_titles(snapshot, matches, corrected or query.search)
    remarks = {"searched_for": corrected, "corrected_places": corrected_places, "about": about}
    return Found(query, matches, centre, {name: remark for name, remark in remarks.items() if remark})


def events_titled(text: str, *, now: datetime | None = None) -> list[EventRow]:
    """The events, cancelled or not, whose title has all the words: those with just that title, if there are any.

    Events that have ended are given only if no other has the words.
    """
    query = SearchQuery(search=text[:MAX_SEARCH_LENGTH], include_cancelled=True, limit=TITLES_CONSIDERED)
    for period in query, query.changed(date_to=date.max):
        result = search(period, now=now)
        wanted = set(map(stem, words_of(result.get("searched_for", text))))
        titled = [(row, set(map(stem, words_of(row["title"])))) for row in result["events"]]
        rows = [row for row, words in titled if words == wanted] or [row for row, words in titled if words > wanted]
        if rows and wanted:
            return rows
    return []


def similar(event_id: int, limit: int) -> list[EventRow]:
    """Upcoming events that are like a published one, most alike first."""
    if not wish.meaning_is_ready():
        return []
    snapshot, query, moment = source.current(), SearchQuery(limit=limit), time.time()
    matches = Matches(snapshot.live_docs)
    filters.narrow(snapshot, matches, query, None, moment)
    order.keep_first_dates(snapshot, matches)
    ranking.keep_similar(snapshot, matches, event_id)
    page = order.page(snapshot, matches, query, None, moment)
    return rows_of(snapshot, matches.docs.take(page), matches.dates.take(page))


def rows_of(snapshot: Snapshot, docs: Ints, dates: Ints) -> list[EventRow]:
    """Each stands for its own date alone."""
    rows: list[EventRow] = orjson.loads(snapshot.rows(docs, dates, [b',"more_dates":0}'] * len(docs)))
    return rows


def suggest(prefix: str, limit: int = 10) -> list[str]:
    """Ways to finish what a visitor is typing, from published events, commonest first."""
    return completions.completions(source.current(), prefix, limit)


def vocabulary() -> Vocabulary:
    return _vocabulary_of(source.current())


def count_word(word: str) -> int:
    """How many published events have the word, in any of its forms."""
    snapshot, parsed = source.current(), parse(word, operators=False)
    return snapshot.count_events(word_matches.match(snapshot, parsed).docs) if parsed.required else 0


_vocabulary_of = lru_cache(maxsize=1)(counts.vocabulary_of)


def _match_words(snapshot: Snapshot, text: str, correct_spelling: bool) -> tuple[Hits, str | None]:
    parsed = word_matches.understand(snapshot, text)
    if not parsed.required and not parsed.excluded:
        return word_matches.titled(snapshot, text), None
    hits = word_matches.match(snapshot, parsed)
    if not correct_spelling or (hits.docs.size and all(len(choice) == 1 for choice in parsed.required)):
        return hits, None
    respaced = None if hits.docs.size else spelling.respace(snapshot, text)
    if corrected := respaced or spelling.correct(snapshot, parsed):
        return word_matches.match(snapshot, word_matches.understand(snapshot, corrected)), corrected
    return hits, None
