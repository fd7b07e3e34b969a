"""Takes back a source's last import. What people have done to its events since then stays."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Exists, ManyToOneRel, Model, OuterRef
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from events.domain.changes import change_events
from events.domain.sources import OrganiserIds
from events.importing.bulk import among, copy_rows, lock_imports
from events.importing.clashes import differences
from events.importing.record import Content
from events.importing.writer import stored
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.journal import OriginRow, origin_rows, pages_of
from events.importing.writer.merge import Merge
from events.importing.writer.occurrences import Schedule, merge_schedules
from events.importing.writer.parts import COLUMNS, PARTS
from events.importing.writer.updates import write_merges
from events.importing.writer.wording import label
from events.models import Event, Organiser, Tag, Venue
from events.models.imports import ImportJob, ImportRun, Origin, Source, Subscription

_CATALOGUE: dict[str, type[Model]] = {"venue": Venue, "organiser": Organiser, "tag": Tag}
_MAX_NAMED = 20


class UndoRefused(Exception):
    """The message is for the person who asked."""


@dataclass
class Undone:
    removed: int = 0
    restored: set[int] = field(default_factory=set)
    spared: list[str] = field(default_factory=list)
    paused: bool = False

    def summary(self) -> str:
        counts = {"removed": f"{self.removed:,}", "restored": f"{len(self.restored):,}"}
        parts = [_("The import was undone. Events removed: %(removed)s. Put back as they were: %(restored)s.") % counts]
        if self.spared:
            named = "; ".join(self.spared[:_MAX_NAMED]) + "; …" * (len(self.spared) > _MAX_NAMED)
            parts.append(_("Left, as they have been changed since: %s.") % named)
        if self.paused:
            parts.append(_("The subscription is paused, so that its next fetch does not do it again."))
        return " ".join(parts)


def is_last(run: ImportRun) -> bool:
    return not ImportRun.objects.filter(source=run.source_id, pk__gt=run.pk).exists()


@transaction.atomic
def undo(run: ImportRun, reach: OrganiserIds) -> Undone:
    lock_imports()
    if not ImportRun.objects.filter(pk=run.pk).exists():
        raise UndoRefused(_("That import has been undone already."))
    if not is_last(run):
        raise UndoRefused(_("The source has been imported again since. Undo that first."))
    source, result, catalogue = run.source, Undone(), Catalogue()
    additions: dict[str, list[int]] = {}
    for page in pages_of(run):
        _check_reach([*page.get("added", ()), *(change[0] for change in page.get("changes", ()))], reach)
        additions |= page.get("catalogue", {})
        _restore_values(page.get("changes", []), catalogue, result)
        _remove(page.get("added", []), source, catalogue, result)
        Origin.objects.filter(source=source, event__in=among(page.get("linked", ()))).delete()
        _restore_origins([OriginRow(*row) for row in page.get("origins", ())], source)
    Venue.objects.filter(pk__in=among(additions.get("step_free", ()))).update(step_free=None)
    for name, model in _CATALOGUE.items():
        _remove_unused(model, additions.get(name, []))
    result.paused = bool(Subscription.objects.filter(source=source, active=True).update(active=False))
    jobs = ImportJob.objects.filter(state=ImportJob.State.IMPORTED, report__run_id=run.pk)
    jobs.update(state=ImportJob.State.UNDONE, message=result.summary())
    run.delete()
    if source.kind != Source.Kind.FEED and not (Origin.objects.filter(source=source).exists() or source.runs.exists()):
        source.delete()
    return result


def _check_reach(ids: list[int], reach: OrganiserIds) -> None:
    if reach is not None and Event.objects.among(ids).exclude(organiser__in=reach).exists():
        raise UndoRefused(_("That import changed events which you do not manage."))


def _restore_values(changes: list[list[Any]], catalogue: Catalogue, result: Undone) -> None:
    if not changes:
        return
    events = stored.load({change[0] for change in changes}, {"title", *(change[1] for change in changes)})
    merges = {pk: Merge(here, catalogue) for pk, here in events.items()}
    exists = cache(lambda model, pk: not pk or model.objects.filter(pk=pk).exists())
    for pk, part, old, new in changes:
        if merge := merges.get(pk):
            here = merge.here.value(part)
            value, is_whole = _earlier(part, old, new, here)
            if not all(exists(*each) for each in _references(part, value)):  # Merged or deleted since.
                value, is_whole = here, False
            if value != here:
                merge.set(part, value)
                result.restored.add(pk)
            if not is_whole:
                result.spared.append(f"{merge.here.columns['title']} ({label(part)})")
    write_merges(merges)


def _earlier(part: str, old: Any, new: Any, here: Any) -> tuple[Any, bool]:
    """The value to go back to, and whether that takes all of the change back."""
    if part == "tags":
        return sorted({*here} - ({*new} - {*old}) | ({*old} - {*new})), True
    if part == "dates":
        old, new = (_schedules().validate_python(value) for value in (old, new))
        if _without_ids(new) == _without_ids(here):
            return old, True
        schedule, gave_way = merge_schedules(new, _without_ids(old), here)
        return schedule, not gave_way
    old, new = (tuple(value) if part in COLUMNS else value for value in (old, new))
    return (old, True) if here in (old, new) else (here, False)


def _without_ids(schedule: Schedule) -> Schedule:
    return schedule._replace(rows={original: row._replace(id=None) for original, row in schedule.rows.items()})


def _references(part: str, value: Any) -> list[tuple[type[Model], int | None]]:
    if part == "dates":
        return [(Venue, row.venue_id) for row in value.rows.values()]
    if part == "tags":
        return [(Tag, pk) for pk in value]
    return [(Venue if part == "place" else Organiser, value[0])] if part in ("place", "organiser") else []


def _remove(ids: list[int], source: Source, catalogue: Catalogue, result: Undone) -> None:
    """One that was edited since becomes a draft. One that another source lists too stays as it is."""
    if not ids:
        return
    events, origins = stored.load(ids, PARTS), origin_rows(ids, by="event_id")
    shared = {row.event_id for row in origins if row.source_id != source.pk}
    ours = events.keys() - shared
    edited = {
        row.event_id
        for row in origins
        if row.event_id in ours and _is_edited(events[row.event_id], Content.from_json(row.content), catalogue)
    }
    result.spared += [events[pk].columns["title"] for pk in sorted(shared & events.keys())]
    result.spared += [_("%s (now a draft)") % events[pk].columns["title"] for pk in sorted(edited)]
    own = Origin.objects.filter(source=source)
    own.filter(event__in=Event.objects.among(edited).public()).update(withdrawn=True)
    own.filter(event__in=among(edited)).update(has_left=True)
    change_events(Event.objects.among(edited), published=False)
    own.filter(event__in=among(set(ids) - edited)).delete()
    unwanted = Event.objects.among(ours - edited)
    result.removed += unwanted.delete()[1].get(Event._meta.label, 0)


def _is_edited(here: stored.Stored, content: Content, catalogue: Catalogue) -> bool:
    has_upload = any(address.startswith("/") for address in here.pictures)
    return has_upload or bool(differences(here, content, catalogue, PARTS))


def _restore_origins(rows: list[OriginRow], source: Source) -> None:
    """Not those that a third source has taken since."""
    now = {row.id: row.source_id for row in origin_rows(row.id for row in rows)} if rows else {}
    if rows := [row for row in rows if now.get(row.id, source.pk) in (source.pk, row.source_id)]:
        Origin.objects.filter(pk__in=among(row.id for row in rows)).delete()
        copy_rows(Origin, OriginRow._fields, rows)


def _remove_unused(model: type[Model], ids: list[int]) -> None:
    unused = model._default_manager.filter(pk__in=among(ids))
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.related_model is not Source:
            unused = unused.exclude(Exists(link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})))
    unused.delete()


@cache
def _schedules() -> TypeAdapter[Schedule]:
    return TypeAdapter(Schedule)
