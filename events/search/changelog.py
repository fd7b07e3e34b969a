"""Reads the change log. A reader's place is a PostgreSQL snapshot, so the order of commits cannot lose a change."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain
from typing import Any

import psycopg
from django.db import connection

from events.models import Event
from events.models.changes import CHANNEL, Change, ChangeLog
from events.search.index.store import Position
from eventsite.lib import database

KEEP_CHANGES_FOR = timedelta(hours=24)
INDEXED_CHANNEL = "events_indexed"

# A database that was dumped and loaded by hand keeps its identity row, but its tables get new numbers.
_IDENTITY = "identity || '/' || 'events_change'::regclass::oid"
_UNSEEN = """
    transaction >= pg_snapshot_xmin(%(seen)s::pg_snapshot)
    AND NOT pg_visible_in_snapshot(transaction, %(seen)s::pg_snapshot)
    AND transaction < pg_snapshot_xmax(pg_current_snapshot())
"""
_LOST = f"""
    {_IDENTITY} <> %(identity)s
    OR pg_snapshot_xmax(%(seen)s::pg_snapshot) > pg_snapshot_xmax(pg_current_snapshot())
    OR pruned_through >= pg_snapshot_xmin(%(seen)s::pg_snapshot)
        AND pruned_through < pg_snapshot_xmin(pg_current_snapshot())
"""
_PATHS_FROM_EVENT = {
    Change.Kind.VENUE: ["venue", "occurrences__venue"],
    Change.Kind.ORGANISER: ["organiser"],
    Change.Kind.TAG: ["tags"],
}


class LostPosition(Exception):
    """The log cannot tell what has changed since: it was pruned, or belongs to another database."""


def current_position() -> Position:
    ChangeLog.objects.get_or_create(pk=1)
    return Position(*_query(f"SELECT {_IDENTITY}, pg_current_snapshot()::text FROM events_changelog")[0])


def changes_since(position: Position) -> tuple[list[list[int]], Position]:
    """The events that later statements affected, statement by statement, and the position after them."""
    # One query, so that the snapshot is the very one in which the changes were read.
    rows = _read(position, "pg_current_snapshot()::text, kind, ids", f"LEFT JOIN events_change ON {_UNSEEN}")
    by_kind = defaultdict(list)
    for _, kind, ids in rows:
        by_kind[kind].append(ids)
    changes = by_kind[Change.Kind.EVENT] + by_kind[Change.Kind.WITHDRAWAL]
    for kind, paths in _PATHS_FROM_EVENT.items():
        if ids := list(chain.from_iterable(by_kind[kind])):
            events = Event.objects.public().values_list("id", flat=True)
            changes += [list(events.filter(**{f"{path}__in": ids}).distinct()) for path in paths]
    return changes, position._replace(snapshot=rows[0][0])


def withdrawn_since(position: Position) -> set[int]:
    withdrawn = f"""
        SELECT event FROM events_change, unnest(ids) AS event
        WHERE kind = '{Change.Kind.WITHDRAWAL}' AND {_UNSEEN}
        AND NOT EXISTS (SELECT FROM events_event WHERE id = event AND published)
    """
    return set(_read(position, f"ARRAY({withdrawn})")[0][0])


def has_reached(position: Position, goal: Position) -> bool:
    """Whether `position` covers every change that had been committed at `goal`."""
    missed = f"SELECT FROM events_change WHERE {_UNSEEN} AND pg_visible_in_snapshot(transaction, %(goal)s::pg_snapshot)"
    try:
        return not _read(position, f"EXISTS ({missed})", goal=goal.snapshot)[0][0]
    except LostPosition:
        return False


def published_ids() -> set[int]:
    return set(Event.objects.public().values_list("id", flat=True))


def prune() -> None:
    _query(
        """
        WITH pruned AS (
            DELETE FROM events_change
            WHERE made_at < now() - %s AND transaction < pg_snapshot_xmin(pg_current_snapshot())
            RETURNING transaction
        )
        UPDATE events_changelog SET pruned_through = greatest(pruned_through, (SELECT max(transaction) FROM pruned))
        WHERE EXISTS (SELECT FROM pruned)
        """,
        [KEEP_CHANGES_FOR],
    )


def renew_identity() -> None:
    """Make every host rebuild its index. For a restored database, in which transaction ids start afresh."""
    _query(f"TRUNCATE events_change; NOTIFY {CHANNEL}")


def announce_commit() -> None:
    """Wake the web workers, which sleep until the index has something new."""
    _query(f"NOTIFY {INDEXED_CHANNEL}")


@contextmanager
def listening(*channels: str) -> Iterator[psycopg.Connection[Any]]:
    """A connection to pass to `wait`. It is not one of the pool's, as it is never given back."""
    with database.connect() as listener:
        listener.execute("".join(f"LISTEN {channel};" for channel in channels))
        yield listener


def wait(listener: psycopg.Connection[Any], seconds: float) -> set[str]:
    """Sleep until any of the channels is notified, and return those that were; none if the time ran out."""
    return {notification.channel for notification in listener.notifies(timeout=seconds, stop_after=1)}


def _read(position: Position, columns: str, join: str = "", **params: str) -> list[tuple[Any, ...]]:
    params |= {"identity": position.identity, "seen": position.snapshot}
    rows = _query(f"SELECT {_LOST}, {columns} FROM events_changelog {join}", params)
    if not rows or rows[0][0]:
        raise LostPosition("its place in the change log is gone")
    return [row[1:] for row in rows]


def _query(sql: str, params: Any = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []
