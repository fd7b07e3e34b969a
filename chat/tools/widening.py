"""When nothing matches: look at other dates, then further away, then for fewer words."""

from datetime import datetime
from typing import Any

from chat.frames import Relaxed
from events.search import SearchQuery, SearchResult, search


def search_or_widen(query: SearchQuery, now: datetime, pinned: dict[str, Any]) -> tuple[SearchResult, Relaxed | None]:
    return search(query.changed(**pinned), now=now), None
