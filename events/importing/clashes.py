"""A source's values that were not taken. They wait, through later imports, until someone chooses."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from events.importing.bulk import among, lock_imports
from events.importing.record import Content
from events.importing.report import Difference
from events.importing.writer import stored
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.journal import OriginRow, origin_rows
from events.importing.writer.merge import NOTHING, Merge
from events.importing.writer.parts import PARTS
from events.importing.writer.updates import write_merges
from events.importing.writer.wording import Wording
from events.models import Event
from events.models.imports import Origin


class OpenClash(NamedTuple):
    key: str
    """Names the source's value as it was shown, so that a later one is not taken unseen."""
    event_id: int
    title: str
    difference: Difference


def clashing(source_id: int, events: QuerySet[Event]) -> QuerySet[Origin]:
    return Origin.objects.filter(source=source_id, event__in=events).exclude(clashes="").order_by("pk")


def open_clashes(origins: QuerySet[Origin]) -> Iterator[OpenClash]:
    """With the values of now. One that has been mended by hand since is forgotten."""
    rows, catalogue = sorted(origin_rows(origins.values_list("pk", flat=True))), Catalogue()
    events, wording = stored.load([row.event_id for row in rows], PARTS, lock=False), Wording(catalogue)
    for row in rows:
        here, content = events[row.event_id], Content.from_json(row.content)
        parts = differences(here, content, catalogue, row.clashes.split())
        if parts != row.clashes.split():
            _keep_only(row, parts)
        for part in parts:
            yield OpenClash(_key(row, part), row.event_id, here.columns["title"], wording.clash(part, here, content))


@transaction.atomic
def _keep_only(row: OriginRow, parts: list[str]) -> None:
    """Unless an import holds the origin: a page must not wait for that."""
    same = Origin.objects.filter(pk=row.id, digest=row.digest, clashes=row.clashes)
    if same.select_for_update(skip_locked=True).exists():
        same.update(clashes=" ".join(parts))


def differences(here: stored.Stored, content: Content, catalogue: Catalogue, parts: Collection[str]) -> list[str]:
    merge = Merge(here, catalogue, may_write=False, overwrites=True)
    merge.take(parts, content, NOTHING)
    return merge.clashes


@transaction.atomic
def settle(origins: QuerySet[Origin], keys: Collection[str], *, take: bool) -> int:
    """Takes the source's values, or else keeps ours and stops listing them. Returns how many there were."""
    lock_imports()
    wanted = {int(number) for key in keys if (number := key.partition(" ")[0]).isdecimal() and len(number) < 19}
    rows = origin_rows(origins.filter(pk__in=among(wanted)).values_list("pk", flat=True))
    events, catalogue = stored.load([row.event_id for row in rows], PARTS), Catalogue()
    merges, count = {}, 0
    for row in rows:
        chosen = [part for part in row.clashes.split() if _key(row, part) in keys]
        count += len(chosen)
        if take:
            merges[row.event_id] = Merge(events[row.event_id], catalogue, overwrites=True)
            merges[row.event_id].take(chosen, Content.from_json(row.content), NOTHING)
        rest = " ".join(part for part in row.clashes.split() if part not in chosen)
        Origin.objects.filter(pk=row.id).update(clashes=rest)
    write_merges(merges)
    return count


def _key(row: OriginRow, part: str) -> str:
    return f"{row.id} {row.digest} {part}"
