"""Boils the change log down to one entry for each event that has been public, in an order that only grows.

The log is too raw to serve: it names drafts, repeats events, commits out of order and is kept for a day. Rounds take
turns under a lock, so whoever has read one has missed no earlier one.
"""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain

from django.db import connection, transaction
from django.utils import timezone

from events.models.following import FeedEntry, FeedRound
from events.search import changelog
from events.search.index.store import Position
from eventsite.lib.database import Lock
from eventsite.models import SiteSettings

MICROSECOND = timedelta(microseconds=1)
KEEP_ROUNDS_FOR = timedelta(days=31)
# Even when nothing changes, since a cursor is as old as the round that it names.
NEW_ROUND_EVERY = timedelta(hours=1)

_ENTER = """
    INSERT INTO events_feedentry (event_id, round, removed)
    SELECT changed, %(round)s, event.id IS NULL
    FROM unnest(%(ids)s::bigint[]) AS changed
    LEFT JOIN events_event AS event ON event.id = changed AND event.published
    WHERE event.id IS NOT NULL OR EXISTS (SELECT FROM events_feedentry WHERE event_id = changed AND NOT removed)
    ON CONFLICT (event_id) DO UPDATE SET round = excluded.round, removed = excluded.removed
"""


@transaction.atomic
def catch_up() -> int:
    """Enter all that has been committed, and return the latest round. The lock lasts as long as the transaction."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.FEED.value])
    last = FeedRound.objects.last()
    template = SiteSettings.load().event_url_template
    changed, position = _changes_since(last, template)
    if last and last.log_identity != position.identity:
        _forget_all()
        last = None
    number = max(_now(), last.number + 1 if last else 0)
    state = {"log_identity": position.identity, "log_snapshot": position.snapshot, "url_template": template}
    if _enter(changed, number) or not last or number - last.number > NEW_ROUND_EVERY / MICROSECOND:
        FeedRound.objects.filter(number__lt=number - KEEP_ROUNDS_FOR // MICROSECOND).delete()
        return FeedRound.objects.create(number=number, **state).number
    if changed:  # Only drafts, so not even the cursor may change.
        FeedRound.objects.filter(pk=last.pk).update(**state)
    return last.number


def keep_up() -> None:
    """Read the log before it is pruned. A site that nobody has followed keeps no ledger."""
    if FeedRound.objects.exists():
        catch_up()


def _changes_since(last: FeedRound | None, template: str) -> tuple[set[int], Position]:
    """When the log cannot tell which events have changed, all have."""
    if last and last.url_template == template:
        try:
            changes, position = changelog.changes_since(Position(last.log_identity, last.log_snapshot))
            return set(chain.from_iterable(changes)), position
        except changelog.LostPosition:
            pass
    position = changelog.current_position()
    return {*changelog.published_ids(), *FeedEntry.objects.values_list("pk", flat=True)}, position


def _enter(event_ids: Iterable[int], round: int) -> bool:
    """Whether any of them is public, or was until now."""
    if not (ids := ",".join(map(str, event_ids))):
        return False
    with connection.cursor() as cursor:
        return bool(cursor.execute(_ENTER, {"ids": f"{{{ids}}}", "round": round}).rowcount)


def _forget_all() -> None:
    """After a restore, followers may hold events that this database has never had, so they must begin again."""
    FeedRound.objects.all().delete()
    FeedEntry.objects.all().delete()


def _now() -> int:
    return int(timezone.now().timestamp() * 1_000_000)
