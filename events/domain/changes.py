"""What counts as a change to an event: a new value in any of its columns, dates, tags or pictures, or a new name for
its venue, its organiser or one of its tags.

Each moves `updated_at`, which keeps an older export from undoing it. Nothing else does, so that saving what is already
there, or giving an endless series its next dates, leaves an export good to edit.
"""

from typing import Any

import orjson
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from events.models import Event

_SNAPSHOT = """
    SELECT to_jsonb(event) - '{updated_at, folded, venue_id, organiser_id}'::text[] || jsonb_build_object(
        'venue', (SELECT md5(venue::text) FROM events_venue AS venue WHERE id = event.venue_id),
        'organiser', (SELECT md5(organiser::text) FROM events_organiser AS organiser WHERE id = event.organiser_id),
        'rule', (SELECT rule FROM events_recurrence WHERE event_id = event.id),
        'dates', (
            SELECT md5(string_agg(date::text, '' ORDER BY id)) FROM events_occurrence AS date WHERE event_id = event.id
        ),
        'pictures', (
            SELECT md5(string_agg(picture::text, '' ORDER BY id)) FROM events_picture AS picture
            WHERE event_id = event.id
        ),
        'tags', (
            SELECT array_agg(name ORDER BY name) FROM events_tag
            WHERE id IN (SELECT tag_id FROM events_event_tags WHERE event_id = event.id)
        )
    ) FROM events_event AS event WHERE id = %s
"""


def mark_changed(events: QuerySet[Event]) -> int:
    """For a change that lies outside the events' own columns."""
    return events.update(updated_at=timezone.now())


def change_events(events: QuerySet[Event], **values: object) -> int:
    """Set columns. Returns how many events did not have these values already."""
    return events.exclude(**values).update(**values, updated_at=timezone.now())


def snapshot(event_id: int) -> dict[str, Any]:
    """Each column of the event, and a digest of each other part. Two differ if anyone has changed it in between."""
    with connection.cursor() as cursor:
        row = cursor.execute(_SNAPSHOT, [event_id]).fetchone()
    return orjson.loads(row[0]) if row else {}
