"""What a search asks for, and how it is answered from a snapshot of the index.

A new filter is a field in `parameters`, a mask in `filters`, and a key or a column in `indexer.documents`. REST, the
tool, the pages, the feeds and the chat take all they know of it from its field.
"""

from events.search.query.parameters import CONDITIONS, LABELS, LISTS, SearchQuery
from events.search.query.values import MAX_LIMIT, MAX_OFFSET, MAX_SEARCH_LENGTH, MAX_TAGS

__all__ = ["CONDITIONS", "LABELS", "LISTS", "MAX_LIMIT", "MAX_OFFSET", "MAX_SEARCH_LENGTH", "MAX_TAGS", "SearchQuery"]
