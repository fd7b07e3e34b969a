"""One page of the changes feed, and the cursor that leads to the next."""

import logging
import struct
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Iterator
from typing import NamedTuple, Self

import orjson
from django.db import connection, transaction
from django.utils import timezone
from typing_extensions import TypedDict

from events.api.following import ledger
from events.domain.details import EventDetails, describe
from events.domain.enrichment import enrich
from events.exporting.entries import Entry, public_batches
from events.models.following import FeedRound

FULL_AT_BYTES = 4_000_000

_PACKED = struct.Struct(">4q")
_ENTRIES = """
    SELECT round, event_id, removed FROM events_feedentry
    WHERE (round, event_id) > (%(round)s, %(event_id)s) AND NOT (removed AND round <= %(first_round)s)
    ORDER BY round, event_id LIMIT %(limit)s
"""

logger = logging.getLogger(__name__)


class EventChange(TypedDict):
    id: int
    removed: bool
    event: EventDetails | None


class ChangesPage(TypedDict):
    changes: list[EventChange]
    cursor: str
    more: bool


class CursorGone(Exception):
    """It is too old, or from before a restore."""


class Cursor(NamedTuple):
    latest_round: int
    """When it was given out."""
    first_round: int
    """When its follower began. What was removed by then is none of its business."""
    round: int = 0
    event_id: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError`."""
        packed = b64decode(text + "=", altchars="-_", validate=True)
        if len(packed) != _PACKED.size:
            raise ValueError(text)
        return cls(*_PACKED.unpack(packed))

    def __str__(self) -> str:
        return urlsafe_b64encode(_PACKED.pack(*self)).decode().rstrip("=")


class _Entry(NamedTuple):
    round: int
    event_id: int
    removed: bool


def page_after(since: Cursor | None, limit: int, base_url: str) -> bytes:
    """A `ChangesPage` as JSON. It ends early if its events are large."""
    cursor, entries = _entries_after(since, limit + 1)
    changes, size = list[orjson.Fragment](), 0
    for entry, event in _with_events(entries[:limit], base_url):
        change = orjson.dumps(EventChange(id=entry.event_id, removed=event is None, event=event))
        changes.append(orjson.Fragment(change))
        cursor = Cursor(cursor.latest_round, cursor.first_round, entry.round, entry.event_id)
        if (size := size + len(change)) >= FULL_AT_BYTES:
            break
    return orjson.dumps({"changes": changes, "cursor": str(cursor), "more": len(changes) < len(entries)})


def _entries_after(since: Cursor | None, limit: int) -> tuple[Cursor, list[_Entry]]:
    with transaction.atomic(), connection.cursor() as database:
        latest = ledger.catch_up()
        cursor = since._replace(latest_round=latest) if since else Cursor(latest, latest)
        if not since or FeedRound.objects.filter(pk=since.latest_round).exists():
            return cursor, [_Entry(*row) for row in database.execute(_ENTRIES, cursor._asdict() | {"limit": limit})]
    raise CursorGone


def _with_events(entries: list[_Entry], base_url: str) -> Iterator[tuple[_Entry, EventDetails | None]]:
    """A removed entry goes out as removed even if its event is back, since the ledger would not remove it again."""
    batches = public_batches([entry.event_id for entry in entries if not entry.removed])
    events = (event for batch in batches for event in _described(batch, base_url))
    for entry in entries:
        yield entry, None if entry.removed else next(events)


def _described(batch: dict[int, Entry | None], base_url: str) -> Iterator[EventDetails | None]:
    """None for an event that has been withdrawn a moment ago, or that plain SQL has made unreadable."""
    now = timezone.now()
    links = {link["id"]: link for link in enrich(list(batch), base_url)}
    for id, loaded in batch.items():
        event = None
        try:
            if loaded and id in links:
                event = describe(loaded.event, loaded.dates, loaded.tags, links[id], base_url, now)
        except (KeyError, ValueError, OSError):  # What ZoneInfo raises for a name that is no zone's.
            logger.exception("Event %s cannot be described, so followers are told that it is removed.", id)
        yield event
