"""Writes new values of known events."""

from typing import Any

from django.utils import timezone

from events.importing.bulk import among, array, copy_rows, query, update_rows
from events.importing.writer import occurrences
from events.importing.writer.merge import Merge
from events.importing.writer.new_events import add_pictures, add_recurrences, add_tags, for_copy
from events.importing.writer.occurrences import Schedule
from events.importing.writer.parts import COLUMNS
from events.importing.writer.stored import Stored
from events.models import Event, Occurrence, Picture, Recurrence


def write_merges(merges: dict[int, Merge]) -> None:
    events = {pk: merge.here for pk, merge in merges.items()}

    def of(part: str) -> dict[int, Any]:
        return {pk: merge.values[part] for pk, merge in merges.items() if part in merge.values}

    _write_columns({pk: merge for pk, merge in merges.items() if merge.changed})
    _write_tags({pk: (events[pk].tags, set(tags)) for pk, tags in of("tags").items()})
    _write_pictures(events, of("pictures"))
    _write_schedules(events, of("dates"))


def _write_columns(merges: dict[int, Merge]) -> None:
    parts = sorted({part for merge in merges.values() for part in merge.values if part in COLUMNS})
    now = timezone.now().isoformat()
    rows = []
    for pk, merge in merges.items():
        row = [pk, now]
        for part in parts:
            value = merge.values.get(part) or merge.here.value(part)
            row += [for_copy(part, *value)] if part == "extra" else value
        rows.append(row)
    update_rows(Event, ("updated_at", *(name for part in parts for name in COLUMNS[part])), rows)


def _write_tags(changes: dict[int, tuple[set[int], set[int]]]) -> None:
    add_tags((pk, tag) for pk, (old, new) in changes.items() for tag in new - old)
    if gone := [(pk, tag) for pk, (old, new) in changes.items() for tag in old - new]:
        query(
            f"DELETE FROM {Event.tags.through._meta.db_table}"
            " WHERE (event_id, tag_id) IN (SELECT * FROM unnest(%s::bigint[], %s::bigint[]))",
            *map(array, zip(*gone, strict=True)),
        )


def _write_pictures(events: dict[int, Stored], pictures: dict[int, dict[str, str]]) -> None:
    added, reworded, gone = [], [], []
    for event, new in pictures.items():
        old = events[event].pictures
        gone += [pk for address, (pk, _alt) in old.items() if address not in new]
        for position, (address, alt) in enumerate(new.items()):
            if address in old:
                reworded.append((old[address][0], alt, position))
            else:
                added.append((event, address, alt, position))
    if gone:
        Picture.objects.filter(pk__in=among(gone)).delete()
    update_rows(Picture, ("alt", "position"), reworded)
    add_pictures(added)


def _write_schedules(events: dict[int, Stored], schedules: dict[int, Schedule]) -> None:
    if not schedules:
        return
    added, revised, gone = [], [], []
    for event, schedule in schedules.items():
        old = {row.id: row for row in events[event].schedule.rows.values()}
        for row in schedule.rows.values():
            if row.id not in old:
                added.append((event, *row.values()))
            elif row != old.pop(row.id):
                revised.append((row.id, *row.values()))
        gone += [pk for pk in old if pk]
    Occurrence.objects.filter(pk__in=among(gone)).delete()
    update_rows(Occurrence, occurrences.COLUMNS, revised)
    copy_rows(Occurrence, ("event_id", *occurrences.COLUMNS), added)
    Recurrence.objects.filter(event__in=among(schedules)).delete()
    add_recurrences(schedules)
