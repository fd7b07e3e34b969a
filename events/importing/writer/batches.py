"""Takes the records of one file into the database, a batch at a time."""

from dataclasses import replace
from itertools import chain, islice

from django.utils.translation import gettext as _

from events.domain.sources import sources_within
from events.importing.bulk import among, array
from events.importing.identity.choice import Choice
from events.importing.identity.neighbours import Neighbours
from events.importing.identity.origins import Match, contents_of, origins_where
from events.importing.identity.repeats import Repeats
from events.importing.identity.sketch import have_same_facts
from events.importing.identity.version import Likely, Version
from events.importing.options import Options
from events.importing.record import Record
from events.importing.report import Example, Outcome, Question, Report
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.departures import Departures
from events.importing.writer.journal import Journal, origin_rows
from events.importing.writer.known_events import Known, Updater, with_origins
from events.importing.writer.new_events import add_events
from events.importing.writer.spool import Spool
from events.models import Event
from events.models.imports import Origin

BATCH_SIZE = 2000


class Writer:
    """A row is written at once if nothing later in the file can change what it means. The others wait in `spool`."""

    def __init__(self, choice: Choice, options: Options, report: Report, journal: Journal, spool: Spool) -> None:
        self._source, self._options, self._report = choice.source, options, report
        self._journal, self._spool = journal, spool
        self._own_sources = set(sources_within(options.only_organisers).values_list("pk", flat=True))
        self._claimed: set[int] = set()
        self._version = Version(self._source, self._claimed, is_named=choice.is_named)
        self.neighbours = Neighbours(self._source, self._claimed, self._is_within_reach)
        self._repeats, self._catalogue = Repeats(report), Catalogue()
        self._updater = Updater(self._source, self._catalogue, report, journal)
        self._departures = Departures(self._source, report, journal)
        self._events: dict[int, tuple[int, Outcome]] = {}
        """For the identity of each row so far, its event and what became of that."""
        self._bad: list[Record] = []
        self._private: list[tuple[str, Match]] = []
        self._stand_ins: set[int] = set()
        """The identities of a feed's new rows that may be an event which staff have hidden."""
        self._is_only_news = True

    def write(self, records: list[Record]) -> None:
        self._bad += [record for record in records if record.is_bad]
        private = [record for record in records if record.is_private]
        self._report.counts[Outcome.PRIVATE] += len(private)
        records = self._repeats.without([record for record in records if not (record.is_bad or record.is_private)])
        self._is_only_news = self._is_only_news and all(record.amends for record in records)
        matched: list[tuple[Record, Match]] = []
        changed: list[tuple[Record, Match]] = []
        others = []
        for record, export in zip(records, self.neighbours.by_uid(records), strict=True):
            match = export or (None if self._version.is_first else self._version.same_row(record))
            if not match:
                others.append(record)
                continue
            self._claimed.add(match.event_id)
            (matched if export or match.is_as_before(record) else changed).append((record, match))
        plain = []
        for known in with_origins(changed) if changed else ():
            if self._is_plain(known):
                plain.append(known)
            else:
                self._claimed.discard(known.match.event_id)
                others.append(known.record)
        self._version.note([record.content for record, _match in matched] + [each.record.content for each in plain])
        self._update(plain)
        self._settle(matched)
        self._spool.add(private if self._version.is_first else others + private)
        if self._version.is_first:
            self._place(others)

    def finish(self) -> None:
        likely = self._version.pair(chain.from_iterable(self._spool.batches()))
        doubtful = contents_of(each.match for each in likely.values() if not each.is_sure)
        position = 0
        for batch in self._spool.batches():
            matched, others = [], []
            for record in batch:
                pair, position = likely.get(position), position + 1
                if pair and (pair.is_sure or self._is_same(record, pair, Example.of(doubtful[pair.match.origin_id]))):
                    self._claimed.add(pair.match.event_id)
                    matched.append((record if record.is_private else self._repeats.joined(record), pair.match))
                else:
                    others.append(record)
            self._settle(matched)
            self._place(others)
        self._join_remaining_repeats()
        self._departures.turned_private(self._private)
        self._departures.make_drafts([self._events[each][0] for each in self._stand_ins if each in self._events])
        self._see_off()
        if any(self._catalogue.added.values()):
            self._journal.note(catalogue=self._catalogue.added)

    def _is_plain(self, known: Known) -> bool:
        """Neither another row in another room, nor a repeat with what this one lacks, can be still to come."""
        new, old = known.record.content, known.before
        if not old or known.match.is_deleted or not self._is_within_reach(known.match):
            return False
        if not old.details.keys() <= new.details.keys() or (old[1:7] != new[1:7] and new.joined(old) != new):
            return False
        return known.record.key is not None or have_same_facts(new, old)

    def _is_same(self, record: Record, pair: Likely, old: Example) -> bool:
        """Unanswered, it counts as another event, and the import is not written."""
        if record.is_private:
            return True
        if self._options.feed_source_id:  # It cannot ask, so it neither overwrites nor shows what was hidden.
            message = _("It may be the same as “%s”, which left the feed. It was added as another event.") % str(old)
            if not Event.objects.public().filter(pk=pair.match.event_id).exists():
                self._stand_ins.add(record.identity)
                message += " " + _("That one was not published here, so this one is a draft.")
            self._report.warnings.add(record.where, record.content.title, message)
            return False
        key = f"{pair.match.event_id}_{record.fingerprint % 2**32:x}"
        is_same = self._options.same_events.get(key, self._options.all_same)
        self._report.ask(Question(key, record.where, old, Example.of(record.content), is_same))
        return bool(is_same)

    def _place(self, records: list[Record]) -> None:
        """For rows that are new to the source."""
        matches = self.neighbours.find(records) if records else []
        self._settle([(record, match) for record, match in zip(records, matches, strict=True) if match])
        self._add([record for record, match in zip(records, matches, strict=True) if not match])

    def _settle(self, pairs: list[tuple[Record, Match]]) -> None:
        restored, changed = [], []
        for record, match in pairs:
            if record.is_private:
                self._private += [(record.where, match)] * self._is_within_reach(match)
            elif match.is_deleted and self._options.restore_deleted:
                restored.append((record, match))
            elif match.is_deleted:
                self._report.count(Outcome.DELETED, record.content)
            elif not self._is_within_reach(match):
                self._report.bad_rows.add(record.where, record.content.title, _("It is another organiser's event."))
            elif match.is_as_before(record) and (match.source_id == self._source.pk or record.uid or record.amends):
                outcome = Outcome.KEPT if match.has_clashes else Outcome.UNCHANGED
                self._report.count(outcome, record.content)
                self._events[record.identity] = (match.event_id, outcome)
            else:
                changed.append((record, match))
        self._update(with_origins(changed) if changed else [])
        if ids := [match.origin_id for _record, match in restored if match.origin_id and self._is_within_reach(match)]:
            self._journal.note(origins=origin_rows(ids))
            Origin.objects.filter(pk__in=among(ids)).delete()
        self._add([record for record, _match in restored])

    def _update(self, rows: list[Known]) -> None:
        outcomes = self._updater.update(rows)
        for record, match, *_rest in rows:
            if match.event_id in outcomes:
                self._events[record.identity] = (match.event_id, outcomes[match.event_id])

    def _add(self, records: list[Record]) -> None:
        whole = []
        for record in records:
            if record.amends and not ((record.content.title and record.content.dates) or record.is_private):
                message = _("It changes an event that is not here.")
                self._report.warnings.add(record.where, record.content.title, message)
            elif not record.is_private:
                whole.append(self._repeats.joined(record))
        if whole:
            ids = add_events(whole, self._source, self._catalogue)
            self._journal.note(added=ids)
            self._claimed.update(ids)
            for pk, record in zip(ids, whole, strict=True):
                self._events[record.identity] = (pk, Outcome.ADDED)
                self._report.count(Outcome.ADDED, record.content)

    def _join_remaining_repeats(self) -> None:
        """Their first rows were written or passed over before they came, so those are read back from their origins."""
        repeats = (record for record in self._repeats.remaining() if record.identity in self._events)
        while batch := {self._events[record.identity][0]: record for record in islice(repeats, BATCH_SIZE)}:
            condition = "origin.source_id = %s AND origin.event_id = ANY(%s::bigint[])"
            matches = origins_where(condition, self._source.pk, array(batch))
            rows = []
            for known in with_origins([(batch[match.event_id], match) for match in matches]):
                first, identity = known.before or known.record.content, known.record.identity
                if (joined := self._repeats.added_to(first, identity)) != first:
                    rows.append(known._replace(record=replace(known.record).hold(joined)))
            # Each event counts once: as changed if only its repeat changed it, and otherwise as its first row did.
            aside = Report(warnings=self._report.warnings, clashes=self._report.clashes)
            outcomes = Updater(self._source, self._catalogue, aside, self._journal).update(rows)
            self._report.clash_count += aside.clash_count
            for record, match, *_rest in rows:
                counted = self._events[record.identity][1]
                if outcomes.get(match.event_id) == Outcome.CHANGED and counted in (Outcome.UNCHANGED, Outcome.KEPT):
                    self._report.counts[counted] -= 1
                    self._report.count(Outcome.CHANGED, record.content)

    def _see_off(self) -> None:
        """Not an event whose row merely could not be read. A cancellation alone is no version of its calendar."""
        gone = [match for match in self._version.unclaimed() if not match.is_deleted and self._is_within_reach(match)]
        if self._is_only_news and not self._options.feed_source_id and not self._report.counts[Outcome.PRIVATE]:
            return
        if self._bad and gone:
            keys, titles = {record.key for record in self._bad} - {None}, {each.content.title for each in self._bad}
            contents = contents_of(gone)
            gone = [each for each in gone if each.key not in keys and contents[each.origin_id].title not in titles]
        is_whole_feed = bool(self._options.feed_source_id) and not self._options.may_be_cut_short
        self._departures.left(gone, withdraw=is_whole_feed or self._options.withdraw_missing)

    def _is_within_reach(self, match: Match) -> bool:
        only = self._options.only_organisers
        return only is None or match.organiser_id in only or (match.is_deleted and match.source_id in self._own_sources)
