"""Reads the change log. A reader's place is a PostgreSQL snapshot, so the order of commits cannot lose a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import psycopg
from django.db import connection
from django.db.models import QuerySet

from events.models import Event, Occurrence
from events.models.changes import CHANNEL, Change, ChangeLog
from events.search.index.store import Position
from eventsite import database

KEEP_CHANGES_FOR = timedelta(hours=24)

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


class LostPosition(Exception):
    """The log cannot tell what has changed since: it was pruned, or belongs to another database."""


def current_position() -> Position:
    ChangeLog.objects.get_or_create(pk=1)
    return Position(*_query(f"SELECT {_IDENTITY}, pg_current_snapshot()::text FROM events_changelog")[0])


def changes_since(position: Position) -> tuple[list[list[int]], Position]:
    """The events that each later statement affected, and the position after them."""
    changes, after = _read(position, list(Change.Kind))
    return [_events_affected(kind, ids) for kind, ids in changes], after


def withdrawn_since(position: Position) -> set[int]:
    changes, _ = _read(position, [Change.Kind.WITHDRAWAL])
    ids = {event_id for _, ids in changes for event_id in ids}
    published = ids and _query("SELECT id FROM events_event WHERE published AND id = ANY(%s)", [list(ids)])
    return ids.difference(row[0] for row in published)


def has_reached(position: Position, goal: Position) -> bool:
    """Whether `position` covers every change that had been committed at `goal`."""
    missed = f"""
        SELECT {_LOST} OR EXISTS (
            SELECT FROM events_change WHERE {_UNSEEN} AND pg_visible_in_snapshot(transaction, %(goal)s::pg_snapshot)
        ) FROM events_changelog
    """
    rows = _query(missed, {"identity": position.identity, "seen": position.snapshot, "goal": goal.snapshot})
    return bool(rows) and not rows[0][0]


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


@contextmanager
def listening() -> Iterator[psycopg.Connection[Any]]:
    """A connection to pass to `wait_for_change`. It is not one of the pool's, as it is never given back."""
    with database.connect() as listener:
        listener.execute(f"LISTEN {CHANNEL}")
        yield listener


def wait_for_change(listener: psycopg.Connection[Any], seconds: float) -> bool:
    return bool(list(listener.notifies(timeout=seconds, stop_after=1)))


def _read(position: Position, kinds: list[Change.Kind]) -> tuple[list[tuple[str, list[int]]], Position]:
    # One statement, so that the snapshot is the very one in which the changes were read.
    rows = _query(
        f"""
        SELECT {_LOST}, pg_current_snapshot()::text, kind, ids
        FROM events_changelog LEFT JOIN events_change ON kind = ANY(%(kinds)s) AND {_UNSEEN}
        """,
        {"identity": position.identity, "seen": position.snapshot, "kinds": [kind.value for kind in kinds]},
    )
    if not rows or rows[0][0]:
        raise LostPosition("its place in the change log is gone")
    return [(kind, ids) for _, _, kind, ids in rows if kind], position._replace(snapshot=rows[0][1])


def _events_affected(kind: str, ids: list[int]) -> list[int]:
    events: QuerySet[Any, int] = Event.objects.public().values_list("id", flat=True)
    match kind:
        case Change.Kind.VENUE:
            elsewhere = Occurrence.objects.filter(venue__in=ids).order_by().values_list("event_id", flat=True)
            return list(events.filter(venue__in=ids).union(elsewhere))
        case Change.Kind.ORGANISER:
            return list(events.filter(organiser__in=ids))
        case Change.Kind.TAG:
            return list(events.filter(tags__in=ids))
    return ids


def _query(sql: str, params: Any = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []
