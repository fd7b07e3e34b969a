"""Search over published events. Other packages use only the names exported here and in `query`, and `indexer`."""

from events.search.engine import count_word, events_titled, search, search_json, suggest, vocabulary
from events.search.errors import IndexNotReady, QueryError
from events.search.query import SearchQuery
from events.search.results import EventRow, SearchResult, Vocabulary
from events.search.snapshots import is_current, is_ready, start_serving
from events.search.text.syntax import choices_in

__all__ = [
    "EventRow",
    "IndexNotReady",
    "QueryError",
    "SearchQuery",
    "SearchResult",
    "Vocabulary",
    "choices_in",
    "count_word",
    "events_titled",
    "is_current",
    "is_ready",
    "search",
    "search_json",
    "start_serving",
    "suggest",
    "vocabulary",
]
