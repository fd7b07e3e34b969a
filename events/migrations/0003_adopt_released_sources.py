"""Gives the sources of 0.1.0 distinct names, their organisers and their zone, and each event one owner."""

from django.conf import settings
from django.db import migrations

ORGANISERS = """
    UPDATE events_source SET organiser_id = sole.organiser_id
    FROM (
        SELECT origin.source_id, min(event.organiser_id) AS organiser_id
        FROM events_origin AS origin JOIN events_event AS event ON event.id = origin.event_id
        GROUP BY origin.source_id
        HAVING count(DISTINCT coalesce(event.organiser_id, 0)) = 1
    ) AS sole
    WHERE sole.source_id = events_source.id;

    UPDATE events_source SET organiser_id = subscription.organiser_id
    FROM events_subscription AS subscription WHERE subscription.source_id = events_source.id;
"""
# An event that was typed in is no source's. Any other is its first live feed's, or else its first file's.
OWNERS = """
    UPDATE events_origin SET has_left = true
    WHERE withdrawn AND source_id IN (SELECT id FROM events_source WHERE kind = 'feed');

    UPDATE events_origin SET is_guest = true
    FROM (
        SELECT origin.id, event.source = '' AS is_typed, row_number() OVER (
            PARTITION BY origin.event_id ORDER BY origin.has_left, subscription.id IS NULL, origin.id
        ) AS place
        FROM events_origin AS origin
        JOIN events_event AS event ON event.id = origin.event_id
        LEFT JOIN events_subscription AS subscription ON subscription.source_id = origin.source_id
    ) AS ranked
    WHERE ranked.id = events_origin.id AND (is_typed OR place > 1);

    UPDATE events_origin SET is_guest = true WHERE source_id IN (
        SELECT id FROM events_source AS source
        WHERE kind = 'feed' AND NOT EXISTS (SELECT FROM events_subscription WHERE source_id = source.id)
    );
    UPDATE events_source AS source SET kind = 'calendar'
    WHERE kind = 'feed' AND NOT EXISTS (SELECT FROM events_subscription WHERE source_id = source.id);
"""


def name_sources(apps, schema_editor):
    taken = set()
    for source in apps.get_model("events", "Source").objects.order_by("pk"):
        wish = name = " ".join(source.name.split())
        number = 1
        while name.lower() in taken:
            number += 1
            name = f"{wish[:290]} ({number})"
        taken.add(name.lower())
        source.name, source.time_zone = name, settings.TIME_ZONE
        source.save()


class Migration(migrations.Migration):
    dependencies = [("events", "0002_named_sources")]
    operations = [
        migrations.RunPython(name_sources, migrations.RunPython.noop),
        migrations.RunSQL([ORGANISERS, OWNERS], migrations.RunSQL.noop),
    ]
