"""How far search by meaning is behind the database. These use the database, so they are not for an event loop."""

from events.search import changelog, snapshots
from events.search.meaning import vectors
from eventsite.lib import encoder


def events_waiting() -> int:
    """About how many events may still lack a vector."""
    stored = vectors.current()
    return stored.commit.waiting if stored else 0


@encoder.currency_check
def every_event_has_a_vector() -> bool:
    stored = vectors.current()
    if not stored or stored.commit.waiting or not stored.commit.position:
        return False
    return changelog.has_reached(stored.commit.position, changelog.current_position()) and snapshots.is_current()
