"""Takes the records of one file into the database, a batch at a time."""

import pickle
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import IO

from django.db.models import Exists, OuterRef
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from events.importing.cells.organisers import OrganiserPolicy
from events.importing.options import Options
from events.importing.record import Content, Record
from events.importing.report import Outcome, Report
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.known_events import update_events
from events.importing.writer.likeness import corrections
from events.importing.writer.matcher import Match, Matcher
from events.importing.writer.new_events import add_events
from events.importing.writer.stored import among
from events.models import Event
from events.models.imports import Origin, Source, Subscription

BATCH_SIZE = 2000
MAX_CORRECTIONS = 2000
_UPDATES_AT_ONCE = 1000
_SERIES_AT_ONCE = 20


class Writer:
    """New events are written at once. Changes wait in `spool` for the end, since a later row may add to them."""

    def __init__(
        self,
        name: str,
        kind: Source.Kind,
        options: Options,
        organisers: OrganiserPolicy,
        report: Report,
        spool: IO[bytes],
    ) -> None:
        self._name, self._kind, self._options, self._report, self._spool = name[:300], kind, options, report, spool
        self._matcher = Matcher(self._name, kind, options, organisers)
        self._catalogue = Catalogue()
        self._event_ids: dict[int, int | None] = {}
        """For the identity of each row so far, its event."""
        self._repeats: dict[int, Record] = {}
        self._first_new_id: int | None = None
        self._maybe_corrections: list[Record] = []
        self._private: list[Match] = []
        self._bad_titles: set[str] = set()
        self._recognised = 0

    def write(self, records: list[Record]) -> None:
        records = self._without_repeats(records)
        new, changed = [], []
        for record, match in zip(records, self._matcher.match(records), strict=True):
            if match and match.is_deleted and self._options.restore_deleted and not record.is_private:
                Origin.objects.filter(event=match.event_id).delete()
                match = None
            if record.is_bad:
                self._bad_titles.add(record.content.title)
            elif record.is_private:
                self._report.counts[Outcome.PRIVATE] += 1
                self._private += [match] if match and self._matcher.is_within_reach(match) else []
            elif not match:
                new.append(record)
            elif match.is_deleted:
                self._report.count(Outcome.DELETED, record.content)
            elif not self._matcher.is_within_reach(match):
                self._report.bad_rows.add(record.where, record.content.title, _("It is another organiser's event."))
            else:
                self._recognised += 1
                self._event_ids[_identity(record)] = match.event_id
                if match.is_own and match.digest == record.digest and match.key == record.key and not match.withdrawn:
                    self._report.count(Outcome.UNCHANGED, record.content)
                else:
                    changed.append((record, match))
        if changed:
            pickle.dump(changed, self._spool)
        if self._recognised and self._matcher.own:
            held = [record for record in new if record.key is None][: MAX_CORRECTIONS - len(self._maybe_corrections)]
            self._maybe_corrections += held
            held_ids = set(map(id, held))
            new = [record for record in new if id(record) not in held_ids]
        self._add(new)

    def finish(self) -> None:
        self._settle_corrections()
        self._spool.seek(0)
        for batch in _update_batches(self._spooled()):
            for _match, outcome, content, parts in update_events(batch, self._source, self._catalogue):
                self._report.count(outcome, content, parts)
        self._join_remaining_repeats()
        self._withdraw(self._private)
        if self._options.feed_source_id:
            self._withdraw(self._left_the_feed())

    @cached_property
    def _source(self) -> Source:
        if self._matcher.own:
            Source.objects.filter(pk=min(self._matcher.own)).exclude(name=self._name).update(name=self._name)
            return Source(pk=min(self._matcher.own), name=self._name)
        return Source.objects.create(name=self._name, kind=self._kind)

    def _without_repeats(self, records: list[Record]) -> list[Record]:
        firsts = []
        for record in records:
            if record.is_bad or record.is_private:
                firsts.append(record)
            elif (identity := _identity(record)) not in self._event_ids:
                self._event_ids[identity] = None
                firsts.append(record)
            else:
                self._report.count(Outcome.REPEATED, record.content)
                earlier = self._repeats.setdefault(identity, record)
                earlier.content, earlier.json = earlier.content.joined(record.content), b""
        return firsts

    def _joined(self, record: Record) -> Record:
        repeat = self._repeats.pop(_identity(record), None)
        return record.hold(record.content.joined(repeat.content)) if repeat else record

    def _add(self, records: list[Record]) -> None:
        whole = []
        for record in records:
            if record.amends and not (record.content.title and record.content.dates):
                self._report.warnings.add(
                    record.where, record.content.title, _("It changes an event that is not here.")
                )
            else:
                whole.append(self._joined(record) if self._repeats else record)
        if whole:
            ids = add_events(whole, self._source, self._catalogue)
            self._first_new_id = self._first_new_id or ids[0]
            self._matcher.claimed.update(ids)
            for pk, record in zip(ids, whole, strict=True):
                self._event_ids[_identity(record)] = pk
                self._report.count(Outcome.ADDED, record.content)

    def _settle_corrections(self) -> None:
        """In a file that is otherwise as it was, a row that went and a near twin that came are one corrected row."""
        if not (records := self._maybe_corrections):
            return
        gone = [match for match in self._matcher.unclaimed() if match.key is None and not match.is_deleted]
        pairs: dict[int, Match] = {}
        if 0 < len(gone) <= self._recognised + MAX_CORRECTIONS:
            contents = self._matcher.contents(gone := gone[:MAX_CORRECTIONS])
            found = corrections([contents[match.origin_id] for match in gone], [record.content for record in records])
            pairs = {fresh: gone[old] for old, fresh in found}
        self._matcher.claimed.update(match.event_id for match in pairs.values())
        pickle.dump([(records[position], match) for position, match in pairs.items()], self._spool)
        self._add([record for position, record in enumerate(records) if position not in pairs])

    def _spooled(self) -> Iterator[tuple[Record, Match]]:
        while self._spool.peek(1):  # type: ignore[attr-defined]
            for record, match in pickle.load(self._spool):
                record = self._joined(record)
                if match.is_own and (match.digest, match.key, match.withdrawn) == (record.digest, record.key, False):
                    self._report.count(Outcome.UNCHANGED, record.content)
                else:
                    yield record, match

    def _join_remaining_repeats(self) -> None:
        """Their first rows were written or passed over before they came, so those are read back from their origins."""
        repeats = ((pk, record) for identity, record in self._repeats.items() if (pk := self._event_ids[identity]))
        while batch := dict(islice(repeats, _UPDATES_AT_ONCE)):
            origins = Origin.objects.filter(
                event__in=among(list(batch)), source__in={self._source.pk, *self._matcher.own}
            )
            pairs = {}
            for pk, event, text in origins.values_list("id", "event", "content"):
                record, first = batch[event], Content.from_json(text)
                if (joined := first.joined(record.content)) != first:
                    pairs[event] = (record.hold(joined), Match(event, pk, is_own=True))
            for match, outcome, content, parts in update_events(list(pairs.values()), self._source, self._catalogue):
                if outcome == Outcome.CHANGED and match.event_id < (self._first_new_id or match.event_id + 1):
                    self._report.counts[Outcome.UNCHANGED] -= 1
                    self._report.count(outcome, content, parts)

    def _left_the_feed(self) -> list[Match]:
        """Not those that were typed in here, that another feed still has, or whose entry merely could not be read."""
        gone = [match for match in self._matcher.unclaimed() if not match.withdrawn and not match.is_deleted]
        other_feeds = Subscription.objects.filter(active=True).exclude(source=self._source.pk).values("source")
        elsewhere = Origin.objects.filter(event=OuterRef("pk"), source__in=other_feeds, withdrawn=False)
        events = Event.objects.filter(pk__in=among([match.event_id for match in gone]))
        spared = set(events.filter(source="").values_list("id", flat=True))
        spared |= set(events.filter(title__in=self._bad_titles).values_list("id", flat=True))
        shared = set(events.filter(Exists(elsewhere)).values_list("id", flat=True))
        # The last feed to drop an event withdraws it, so each must note that it has.
        Origin.objects.filter(event__in=among(list(shared - spared)), source=self._source.pk).update(withdrawn=True)
        return [match for match in gone if match.event_id not in spared and match.event_id not in shared]

    def _withdraw(self, matches: list[Match]) -> None:
        if not matches:
            return
        events = Event.objects.filter(pk__in=among([match.event_id for match in matches]), published=True)
        titles = dict(events.values_list("id", "title"))
        events.update(published=False, updated_at=Now())
        origins = [match.origin_id for match in matches if match.origin_id and match.event_id in titles]
        Origin.objects.filter(pk__in=among(origins)).update(withdrawn=True)
        for title in titles.values():
            self._report.count(Outcome.WITHDRAWN, Content({"title": title}))


def _identity(record: Record) -> int:
    return record.fingerprint ^ (record.key or 0)


def _update_batches(pairs: Iterator[tuple[Record, Match]]) -> Iterator[list[tuple[Record, Match]]]:
    """Smaller where there are series, all of whose dates have to be in memory."""
    batch, weight = [], 0
    for pair in pairs:
        batch.append(pair)
        weight += _UPDATES_AT_ONCE // _SERIES_AT_ONCE if pair[0].content.series else 1
        if weight >= _UPDATES_AT_ONCE:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
