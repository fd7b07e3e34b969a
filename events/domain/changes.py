"""What counts as a change to an event: a new value in any of its columns, dates, tags or pictures, or a new name for
its venue, its organiser or one of its tags.

Each moves `updated_at`, which keeps an older export from undoing it. Nothing else does, so that saving what is already
there, or giving an endless series its next dates, leaves an export good to edit.
"""

from django.db.models import QuerySet
from django.utils import timezone

from events.models import Event


def mark_changed(events: QuerySet[Event]) -> int:
    """For a change that lies outside the events' own columns."""
    return events.update(updated_at=timezone.now())


def change_events(events: QuerySet[Event], **values: object) -> int:
    """Set columns. Returns how many events did not have these values already."""
    return events.exclude(**values).update(**values, updated_at=timezone.now())
