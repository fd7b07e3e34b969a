"""The filter that an embedding page has fixed, as it bears on one event."""

from datetime import date

from events.search import SearchQuery, held_to, search
from events.search.query.values import MAX_LIMIT, MAX_OFFSET

LIMITED = "This chat is limited to some of the site's events."
TITLE_WORDS = 12


def is_within(fixed: SearchQuery, event_id: int, title: str) -> bool:
    """Whether any date of the event, past or cancelled too, meets the pin. The index is searched by title, not id."""
    words = " ".join(title.replace('"', " ").split()[:TITLE_WORDS])[:200]
    if not (query := held_to(fixed, SearchQuery(search=f'"{words}"', date_from=date.min, include_cancelled=True))):
        return False
    for offset in range(0, MAX_OFFSET, MAX_LIMIT):
        rows = search(query.changed(offset=offset, limit=MAX_LIMIT), correct_spelling=False)["events"]
        if (is_there := any(row["id"] == event_id for row in rows)) or len(rows) < MAX_LIMIT:
            return is_there
    return False
