"""Search over published events. Other packages use only the names exported here and in `query`, and `indexer`."""

from events.search.engine import count_word, events_titled, prepare, search, search_json, similar, suggest, vocabulary
from events.search.errors import IndexNotReady, QueryError
from events.search.groups import Day, Entry, Spot, by_day, by_place
from events.search.meaning.progress import events_waiting
from events.search.meaning.wish import meaning_is_ready
from events.search.query import SearchQuery
from events.search.query.pins import held_to
from events.search.results import EventRow, SearchResult, Vocabulary
from events.search.snapshots import is_current, is_ready, start_serving
from events.search.text.syntax import choices_in

__all__ = [
    "Day",
    "Entry",
    "EventRow",
    "IndexNotReady",
    "QueryError",
    "SearchQuery",
    "SearchResult",
    "Spot",
    "Vocabulary",
    "by_day",
    "by_place",
    "choices_in",
    "count_word",
    "events_titled",
    "events_waiting",
    "held_to",
    "is_current",
    "is_ready",
    "meaning_is_ready",
    "prepare",
    "search",
    "search_json",
    "similar",
    "start_serving",
    "suggest",
    "vocabulary",
]
