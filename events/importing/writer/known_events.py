"""Brings known events up to date with their records."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from events.importing.record import Content, Record
from events.importing.report import Outcome
from events.importing.writer import occurrences, stored
from events.importing.writer.bulk import array, copy_rows, query, update_rows
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.matcher import Match
from events.importing.writer.merge import Merge, completed
from events.importing.writer.new_events import ORIGIN_COLUMNS, add_pictures, add_recurrences, add_tags, for_copy
from events.importing.writer.stored import Stored, among
from events.models import Event, Occurrence, Picture, Recurrence
from events.models.imports import Origin, Source

Result = tuple[Match, Outcome, Content, list[str]]


def update_events(pairs: list[tuple[Record, Match]], source: Source, catalogue: Catalogue) -> Iterator[Result]:
    events = stored.load([match.event_id for _record, match in pairs])
    merges: dict[int, Merge] = {}
    new_origins, old_origins = [], []
    for record, match in pairs:
        if not (here := events.get(match.event_id)):
            yield match, Outcome.DELETED, record.content, []
            continue
        found = here.imported.get(match.origin_id or 0)
        # Each date of a series counts its revisions on its own.
        if found and record.content.revision < found.revision and record.speaks_of != frozenset({"dates"}):
            yield match, Outcome.KEPT, record.content, []
            continue
        base = found if match.is_own or (record.amends and match.by_id) else None
        new = completed(record, base) if base else record.content
        merge = merges[match.event_id] = Merge(here, catalogue, _overwrites(record, here, base))
        merge.take(record, new, base, dates_base=base or _comparable(found, new, match))
        if match.withdrawn and match.is_own and new.details.get("published", True) and not here.columns["published"]:
            merge.columns["published"] = True
            merge.changed.append("published")
        outcome = Outcome.CHANGED if merge.changed else Outcome.KEPT if merge.kept else Outcome.UNCHANGED
        yield match, outcome, new, merge.changed or merge.kept

        known = (record.key, match.fingerprint if record.amends else record.fingerprint, record.digest)
        if base:
            old_origins.append((match.origin_id, *known, new.to_json().decode(), False))
        elif not record.amends and not (record.uid and outcome != Outcome.CHANGED):
            new_origins.append((source.pk, match.event_id, *known, record.json.decode()))
    _write(merges)
    copy_rows(Origin, ORIGIN_COLUMNS, new_origins)
    update_rows(Origin, (*ORIGIN_COLUMNS[2:], "withdrawn"), old_origins)


def _overwrites(record: Record, here: Stored, base: Content | None) -> bool:
    """An export may be edited and imported again, but an old one must not undo what was done since."""
    if not record.exported_at:
        return False
    lead = record.exported_at - here.columns["updated_at"]
    return abs(lead) < timedelta(milliseconds=1) or (lead > timedelta() and not base)


def _comparable(found: Content | None, new: Content, match: Match) -> Content | None:
    """Another source's dates, if this one has a say in them. One row is no reason to drop the rest of a series."""
    is_single = found and not found.series and not new.series and len(found.dates) == len(new.dates) == 1
    return found if match.by_id or is_single else None


def _write(merges: dict[int, Merge]) -> None:
    changed = {pk: merge for pk, merge in merges.items() if merge.changed}
    names = sorted({name for merge in changed.values() for name in merge.columns})
    now = timezone.now()
    rows = [
        (pk, now, *(for_copy(name, merge.columns.get(name, merge.here.columns[name])) for name in names))
        for pk, merge in changed.items()
    ]
    update_rows(Event, ("updated_at", *names), rows)
    _write_tags({pk: (merge.here.tags, merge.tags) for pk, merge in changed.items() if merge.tags is not None})
    _write_pictures(changed)
    _write_schedules(merges)


def _write_tags(changes: dict[int, tuple[set[int], set[int]]]) -> None:
    add_tags((pk, tag) for pk, (old, new) in changes.items() for tag in new - old)
    if gone := [(pk, tag) for pk, (old, new) in changes.items() for tag in old - new]:
        query(
            f"DELETE FROM {Event.tags.through._meta.db_table}"
            " WHERE (event_id, tag_id) IN (SELECT * FROM unnest(%s::bigint[], %s::bigint[]))",
            *map(array, zip(*gone, strict=True)),
        )


def _write_pictures(merges: dict[int, Merge]) -> None:
    added, reworded, gone = [], [], []
    for event, merge in merges.items():
        if merge.pictures is not None:
            old = merge.here.pictures
            gone += [pk for address, (pk, _alt) in old.items() if address not in merge.pictures]
            for position, (address, alt) in enumerate(merge.pictures.items()):
                if address in old:
                    reworded.append((old[address][0], alt, position))
                else:
                    added.append((event, address, alt, position))
    if gone:
        Picture.objects.filter(pk__in=among(gone)).delete()
    update_rows(Picture, ("alt", "position"), reworded)
    add_pictures(added)


def _write_schedules(merges: dict[int, Merge]) -> None:
    schedules = {pk: merge.schedule for pk, merge in merges.items() if merge.schedule}
    if not schedules:
        return
    added, revised, gone = [], [], []
    for event, schedule in schedules.items():
        old = {row.id: row for row in merges[event].here.schedule.rows.values()}
        for row in schedule.rows.values():
            if row.id is None:
                added.append((event, *row.values()))
            elif row != old.pop(row.id):
                revised.append((row.id, *row.values()))
        gone += [pk for pk in old if pk]
    Occurrence.objects.filter(pk__in=among(gone)).delete()
    update_rows(Occurrence, occurrences.COLUMNS, revised)
    copy_rows(Occurrence, ("event_id", *occurrences.COLUMNS), added)
    Recurrence.objects.filter(event__in=among(list(schedules))).delete()
    add_recurrences(schedules)
