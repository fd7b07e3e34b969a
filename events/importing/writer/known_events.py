"""Brings known events up to date with their rows, as far as the source owns them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from events.importing.bulk import copy_rows, update_rows
from events.importing.identity.origins import Match
from events.importing.record import Content, Record
from events.importing.report import MAX_PROBLEMS, Clash, Outcome, Report
from events.importing.writer import stored
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.completion import completed
from events.importing.writer.journal import Journal, OriginRow, changes_of, origin_rows
from events.importing.writer.merge import NOTHING, Merge
from events.importing.writer.parts import COLUMNS, PARTS, differing, spoken_of
from events.importing.writer.updates import write_merges
from events.importing.writer.wording import Wording
from events.models import Event
from events.models.imports import Origin, Source

_EVENTS_AT_ONCE = 2000
_SERIES_AT_ONCE = 20  # All their dates have to be in memory.


class Known(NamedTuple):
    """A row, its event, and what the row said last time."""

    record: Record
    match: Match
    origin: OriginRow | None
    before: Content | None


def with_origins(pairs: list[tuple[Record, Match]]) -> list[Known]:
    rows = {row.id: row for row in origin_rows(match.origin_id for _record, match in pairs if match.origin_id)}
    return [
        Known(record, match, row := rows.get(match.origin_id or 0), row and Content.from_json(row.content))
        for record, match in pairs
    ]


@dataclass(slots=True)
class _Plan:
    known: Known
    new: Content
    base: Content
    parts: set[str]
    is_owner: bool
    was_withdrawn: bool


class Updater:
    def __init__(self, source: Source, catalogue: Catalogue, report: Report, journal: Journal) -> None:
        self._source, self._catalogue, self._report, self._journal = source, catalogue, report, journal
        self._wording = Wording(catalogue)

    def update(self, rows: Iterable[Known]) -> dict[int, Outcome]:
        """Returns what became of each event."""
        outcomes: dict[int, Outcome] = {}
        for batch in _batches(rows):
            outcomes |= self._update(batch)
        return outcomes

    def _update(self, batch: list[Known]) -> dict[int, Outcome]:
        vacant = vacant_events(each.match for each in batch if each.match.is_guest and not each.record.uid)
        plans = [_plan(each, vacant.get(each.match.event_id)) for each in batch]
        parts = set[str]().union(*(plan.parts for plan in plans), ["published"] * any(p.was_withdrawn for p in plans))
        has_exports = any(each.record.exported_at for each in batch)
        ids = [each.match.event_id for each in batch]
        events = stored.load(ids, PARTS if has_exports else parts, *["updated_at"] * has_exports)
        outcomes, merges, origins, new_origins, old_origins = {}, {}, [], [], []
        for plan in plans:
            record, match, origin, before = plan.known
            if not (here := events.get(pk := match.event_id)):
                self._report.count(Outcome.DELETED, record.content)
                continue
            # Each date of a series counts its revisions on its own.
            if before and record.content.revision < before.revision and record.speaks_of != frozenset({"dates"}):
                self._report.count(Outcome.KEPT, record.content)
                outcomes[pk] = Outcome.KEPT
                continue
            merge = merges[pk] = self._merged(plan, here)
            outcomes[pk] = self._tell(plan, merge)
            row = self._origin(plan, _open_clashes(plan, merge))
            if origin:
                old_origins.append(origin)
                origins.append(row)
            elif not record.amends and not (record.uid and outcomes[pk] == Outcome.UNCHANGED):
                new_origins.append(row)
        linked = [row.event_id for row in new_origins]
        self._journal.note(changes=changes_of(merges), origins=old_origins, linked=linked)
        write_merges(merges)
        copy_rows(Origin, OriginRow._fields[1:], [row[1:] for row in new_origins])
        _update_origins(old_origins, origins)
        return outcomes

    def _merged(self, plan: _Plan, here: stored.Stored) -> Merge:
        record, merge = plan.known.record, Merge(here, self._catalogue, may_write=plan.is_owner)
        if record.exported_at:
            # An export may be edited and imported again, but an old one must not undo what was done since.
            lead, is_first = record.exported_at - here.columns["updated_at"], plan.base is NOTHING
            merge.overwrites = abs(lead) < timedelta(milliseconds=1) or (lead > timedelta() and is_first)
            merge.may_write = merge.overwrites or not is_first
        elif plan.is_owner and not (plan.base.dates or plan.base.series):  # A program added it, and left no row.
            merge.overwrites = True
        if merge.overwrites and record.exported_at:
            plan.parts = spoken_of(record.speaks_of)
        merge.take(sorted(plan.parts, key=PARTS.index), plan.new, plan.base)
        is_back = plan.was_withdrawn and plan.is_owner and plan.new.details.get("published", True)
        if is_back and not here.columns["published"] and "published" not in merge.values:
            merge.set("published", (True,))
        return merge

    def _tell(self, plan: _Plan, merge: Merge) -> Outcome:
        report, new, here = self._report, plan.new, merge.here
        outcome = Outcome.CHANGED if merge.changed else Outcome.KEPT if merge.clashes else Outcome.UNCHANGED
        report.count(outcome, new, (self._wording.change(at, here.value(at), merge.values[at]) for at in merge.changed))
        for part in merge.clashes:
            report.clash_count += 1
            if report.clash_count <= MAX_PROBLEMS:
                report.clashes.append(Clash(plan.known.match.event_id, new.title, self._wording.clash(part, here, new)))
        for part in ("place", "organiser"):
            if part in plan.parts and plan.base is not NOTHING and part not in (*merge.changed, *merge.clashes):
                self._warn_of_shared_details(plan, part)
        return outcome

    def _warn_of_shared_details(self, plan: _Plan, part: str) -> None:
        now, then = getattr(plan.new, part), getattr(plan.base, part)
        if now and then and now.name and now.name == then.name:
            values = ", ".join(
                str(value) for value, old in zip(now, then, strict=True) if value and value != old and value is not True
            )
            message = _("Other events may share “%(name)s”, so it was not changed. Enter this there: %(values)s")
            if values:
                words = message % {"name": now.name, "values": values[:300]}
                self._report.warnings.add(plan.known.record.where, plan.new.title, words)

    def _origin(self, plan: _Plan, clashes: str) -> OriginRow:
        record, match, origin, _before = plan.known
        # A cancellation or an export speaks of an event without taking it from its source.
        stays = origin and (record.amends or record.uid)
        return OriginRow(
            origin.id if origin else 0,
            origin.source_id if origin and stays else self._source.pk,
            match.event_id,
            record.key,
            match.fingerprint if record.amends else record.fingerprint,
            record.digest,
            (record.json if plan.new is record.content else plan.new.to_json()).decode(),
            False,
            match.is_guest if record.uid else not plan.is_owner,
            False,
            clashes,
        )


def vacant_events(matches: Iterable[Match]) -> dict[int, list[OriginRow]]:
    """The origins of those imported events that no source owns any more. The next to speak of one takes it over."""
    if not (ids := [match.event_id for match in matches]):
        return {}
    origins = defaultdict(list)
    imported = Event.objects.among(ids).exclude(source="").values_list("pk", flat=True)
    for row in origin_rows(imported, by="event_id"):
        origins[row.event_id].append(row)
    return {pk: rows for pk, rows in origins.items() if all(row.is_guest for row in rows)}


def _plan(known: Known, former: list[OriginRow] | None) -> _Plan:
    record, match, origin, before = known
    new = completed(record, before) if before else record.content
    base, was_withdrawn = before or NOTHING, bool(origin and origin.withdrawn)
    if former and not record.amends:
        # What is here came from the origin that clashes least with it.
        base = Content.from_json(min(former, key=lambda row: (len(row.clashes), row != origin)).content)
        new = completed(record, base)
        was_withdrawn |= any(row.withdrawn and row.has_left for row in former)
    is_owner = not match.is_guest or bool(former and (before or not record.amends))
    parts = differing(new, base)
    if base is NOTHING:
        parts &= spoken_of(record.speaks_of)
    return _Plan(known, new, base, parts, is_owner, was_withdrawn)


def _open_clashes(plan: _Plan, merge: Merge) -> str:
    """A new value settles an earlier clash in its columns, but one among dates or pictures may concern another."""
    earlier = plan.known.origin.clashes.split() if plan.known.origin else ()
    kept = [part for part in earlier if part not in plan.parts or part not in COLUMNS]
    return " ".join(sorted({*merge.clashes, *kept})) if kept or merge.clashes else ""


def _update_origins(old: list[OriginRow], new: list[OriginRow]) -> None:
    """Only the columns that changed, as each has its price."""
    columns: list[tuple[Any, ...]] = list(zip(*new, strict=True))
    changed = [at for at, values in enumerate(zip(*old, strict=True)) if values != columns[at]]
    if changed:
        rows = list(zip(columns[0], *(columns[at] for at in changed), strict=True))
        update_rows(Origin, [OriginRow._fields[at] for at in changed], rows)


def _batches(rows: Iterable[Known]) -> Iterator[list[Known]]:
    batch, weight = [], 0
    for row in rows:
        batch.append(row)
        weight += _EVENTS_AT_ONCE // _SERIES_AT_ONCE if row.record.content.series else 1
        if weight >= _EVENTS_AT_ONCE:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
