"""Search over published events. Other packages use only the names exported here."""

from events.search.query import SearchQuery
from events.search.results import EventRow, SearchResult, Vocabulary

__all__ = ["EventRow", "SearchQuery", "SearchResult", "Vocabulary"]
