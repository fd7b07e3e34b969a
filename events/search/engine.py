"""The search itself: words, then filters, then order, then rows. Nothing here touches the database."""

import time
from datetime import datetime
from functools import lru_cache

import orjson

from events.search import counting, filters, geometry, locating, matching, ranking, spelling, suggesting
from events.search.errors import QueryError
from events.search.filters import Matches
from events.search.index.snapshot import Hits, Snapshot
from events.search.query import SearchQuery
from events.search.results import EventRow, SearchResult, Vocabulary
from events.search.serving import source
from events.search.syntax import parse


def search(query: SearchQuery, *, now: datetime | None = None) -> SearchResult:
    """`now` is the moment at which an event counts as not yet ended."""
    if not query.near and (query.radius_km or query.sort == "distance"):
        raise QueryError("near", "is needed for radius_km and for sorting by distance")
    snapshot = source.current()
    moment = now.timestamp() if now else time.time()
    centre = snapshot.remember(locating.centre_of, (query.near, query.country)) if query.near else None
    matches, corrected = Matches(snapshot.live_docs), None
    if query.search:
        hits, corrected = _match_words(snapshot, query.search)
        matches = Matches(*hits)
    filters.narrow(snapshot, matches, query, centre, moment)
    if query.search:
        ranking.favour_exact_titles(snapshot, matches, corrected or query.search)
    bounds = None if query.each_date else ranking.keep_first_dates(snapshot, matches)

    page = ranking.page(snapshot, matches, query, centre, moment)
    docs = matches.docs.take(page)
    stored = map(snapshot.row, docs.tolist(), matches.dates.take(page).tolist())
    rows: list[EventRow] = orjson.loads(b"[%b]" % b",".join(stored))
    more_dates = [0] * len(rows) if bounds is None else (bounds.take(page + 1) - bounds.take(page) - 1).tolist()
    for row, more in zip(rows, more_dates, strict=True):
        row["more_dates"] = more
    if centre:
        for row, chord in zip(rows, filters.squared_chords(snapshot, docs, centre).tolist(), strict=True):
            row["distance_km"] = round(geometry.kilometres(chord), 2)

    result: SearchResult = {"total": len(matches.docs), "events": rows}
    if corrected:
        result["searched_for"] = corrected
    if query.facets:
        result["facets"] = counting.facets_of(snapshot, matches)
    return result


def suggest(prefix: str, limit: int = 10) -> list[str]:
    """Ways to finish what a visitor is typing, from published events, commonest first."""
    return suggesting.completions(source.current(), prefix, limit)


def vocabulary() -> Vocabulary:
    return _vocabulary_of(source.current())


def count_word(word: str) -> int:
    """How many published events have the word, in any of its forms."""
    snapshot, parsed = source.current(), parse(word, operators=False)
    return snapshot.count_events(matching.match(snapshot, parsed).docs) if parsed.required else 0


_vocabulary_of = lru_cache(maxsize=1)(counting.vocabulary_of)


def _match_words(snapshot: Snapshot, text: str) -> tuple[Hits, str | None]:
    parsed = matching.understand(snapshot, text)
    if not parsed.required and not parsed.excluded:
        return matching.titled(snapshot, text), None
    hits = matching.match(snapshot, parsed)
    if hits.docs.size and all(len(choice) == 1 for choice in parsed.required):
        return hits, None
    joined = None if hits.docs.size else spelling.join_words(snapshot, text)
    if corrected := joined or spelling.correct(snapshot, parsed):
        return matching.match(snapshot, matching.understand(snapshot, corrected)), corrected
    return hits, None
