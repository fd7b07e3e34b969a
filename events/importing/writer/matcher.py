"""Which event a record is about.

An id such as "12" counts only within its own source. A file's name says little about which source it is, so its rows
decide: it is a new version of the sources with which they largely agree.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery

from events.importing.cells.organisers import OrganiserPolicy
from events.importing.options import Options
from events.importing.record import Content, Place, Record, fingerprint
from events.importing.writer.bulk import array, query
from events.importing.writer.likeness import Likeness, is_version
from events.models import Event, Occurrence
from events.models.imports import Origin, Source
from events.span import Span

_RANDOM_ID = re.compile(r"[0-9a-f]{8}-?[0-9a-f]{4}|[0-9a-z]{20}", re.IGNORECASE)
_CANDIDATES = """
    SELECT origin.event_id, origin.id, origin.source_id, key, fingerprint, digest, withdrawn,
           event.id IS NULL, event.organiser_id
    FROM events_origin AS origin LEFT JOIN events_event AS event ON event.id = origin.event_id
    WHERE {}
"""


class Match(NamedTuple):
    event_id: int
    origin_id: int | None = None
    source_id: int | None = None
    key: int | None = None
    fingerprint: int = 0
    digest: int | None = None
    withdrawn: bool = False
    is_deleted: bool = False
    organiser_id: int | None = None
    is_own: bool = False
    """The origin is of the source that is being imported."""
    by_id: bool = False


class Matcher:
    """No two records get the same event."""

    def __init__(self, name: str, kind: Source.Kind, options: Options, organisers: OrganiserPolicy) -> None:
        self.own: set[int] = {options.feed_source_id} if options.feed_source_id else set()
        self.claimed: set[int] = set()
        self._name, self._options, self._organisers = name, options, organisers
        kin = Source.objects.none() if options.feed_source_id else Source.objects.filter(kind=kind)
        self._possible_sources = dict(kin.values_list("id", "name"))
        self._has_origins = Origin.objects.exists()
        self._contents: dict[int | None, Content] = {}

    def match(self, records: list[Record]) -> list[Match | None]:
        by_key, by_fingerprint = self._candidates(records)
        by_uid = self._by_uid(records)
        self._adopt_sources(records, by_key, by_fingerprint)
        own = self.own

        def same_uid(record: Record) -> Iterable[Match]:
            if not record.uid:
                return ()
            event = by_uid.get(record.uid)
            known = [match for match in by_key.get(record.key, ()) if not event or match.event_id == event.event_id]
            return [match._replace(is_own=True) for match in known] or filter(None, [event])

        def same_in_all(record: Record) -> Iterable[Match]:
            alike = by_fingerprint.get(record.fingerprint, ())
            return [match for match in alike if match.source_id in own and match.key == record.key]

        def same_id(record: Record) -> Iterable[Match]:
            known = by_key.get(record.key, ())
            ours = [match for match in known if match.source_id in own]
            return ours or [match for match in known if self._is_global_id(record, match)]

        def same_fingerprint(record: Record) -> Iterable[Match]:
            alike = by_fingerprint.get(record.fingerprint, [])
            if record.uid or record.is_private:
                alike = [match for match in alike if not match.is_deleted and (record.uid or match.source_id in own)]
            typed = not record.is_private and self._typed_events.get(record.fingerprint)
            return sorted(alike, key=lambda match: (match.source_id not in own, match.is_deleted)) + (typed or [])

        matches: list[Match | None] = [None] * len(records)
        rules = [same_uid] * any(record.uid for record in records) + [same_in_all] * bool(by_fingerprint)
        rules += [same_id] * bool(by_key) + [same_fingerprint] * bool(by_fingerprint or self._typed_events)
        for rule in rules:
            self._apply(rule, records, matches)
        taken = set(by_uid)
        for record, match in zip(records, matches, strict=True):
            if record.uid in taken and not match:  # A row of an export was copied, to make another event of it.
                record.uid = None
            elif record.uid:
                taken.add(record.uid)
        return matches

    def unclaimed(self) -> list[Match]:
        """The events that the source had before, and no record has been matched with."""
        rows = query(_CANDIDATES.format("origin.source_id = ANY(%s::bigint[])"), array(self.own))
        return self._within_reach([Match(*row)._replace(is_own=True) for row in rows if row[0] not in self.claimed])

    def contents(self, matches: Iterable[Match]) -> dict[int | None, Content]:
        ids = array(match.origin_id for match in matches if match.origin_id)
        rows = query("SELECT id, content FROM events_origin WHERE id = ANY(%s::bigint[])", ids)
        return {pk: Content.from_json(content) for pk, content in rows}

    def is_within_reach(self, match: Match) -> bool:
        return self._options.only_organisers is None or match.organiser_id in self._options.only_organisers

    def _apply(
        self, rule: Callable[[Record], Iterable[Match]], records: list[Record], matches: list[Match | None]
    ) -> None:
        for position, record in enumerate(records):
            if matches[position] is None:
                for match in rule(record):
                    if match.event_id not in self.claimed:
                        self.claimed.add(match.event_id)
                        by_id = record.key is not None and match.key == record.key
                        matches[position] = Match(*match[:9], match.is_own or match.source_id in self.own, by_id)
                        break

    def _candidates(self, records: list[Record]) -> tuple[dict[int | None, list[Match]], dict[int, list[Match]]]:
        by_key: dict[int | None, list[Match]] = defaultdict(list)
        by_fingerprint: dict[int, list[Match]] = defaultdict(list)
        if not self._has_origins:
            return by_key, by_fingerprint
        keys = {record.key for record in records if record.key is not None}
        rows = query(
            _CANDIDATES.format("fingerprint = ANY(%s::bigint[]) OR key = ANY(%s::bigint[])"),
            array(record.fingerprint for record in records),
            array(keys),
        )
        for match in self._within_reach([Match(*row) for row in rows if row[0] not in self.claimed]):
            by_fingerprint[match.fingerprint].append(match)
            if match.key in keys:
                by_key[match.key].append(match)
        return by_key, by_fingerprint

    def _within_reach(self, matches: list[Match]) -> list[Match]:
        if self._options.only_organisers is None:
            return matches
        deleted = self.contents(match for match in matches if match.is_deleted)
        ours = {pk for pk, content in deleted.items() if self._organisers.is_within_reach(content.organiser)}
        return [match for match in matches if match.origin_id in ours or self.is_within_reach(match)]

    def _by_uid(self, records: list[Record]) -> dict[UUID, Match]:
        uids = [record.uid for record in records if record.uid]
        events = Event.objects.filter(uid__in=uids).values_list("uid", "id", "organiser") if uids else []
        return {uid: Match(pk, organiser_id=organiser) for uid, pk, organiser in events}

    def _adopt_sources(
        self, records: list[Record], by_key: dict[int | None, list[Match]], by_fingerprint: dict[int, list[Match]]
    ) -> None:
        """Adds to `own` the sources of which these records show the file to be a version."""
        same_ids = [
            (record, match)
            for record in records
            for match in by_key.get(record.key, ())
            if match.source_id not in self.own
        ]
        self._contents = self.contents(match for _record, match in same_ids) if same_ids else {}
        exact = Counter(match.source_id for record in records for match in by_fingerprint.get(record.fingerprint, ()))
        likenesses: dict[int | None, list[Likeness]] = defaultdict(list)
        for record, match in same_ids:
            likenesses[match.source_id].append(Likeness.of(record.content, self._contents[match.origin_id]))
        for source in (exact.keys() | likenesses.keys()) - self.own:
            if source in self._possible_sources:
                has_its_name = self._possible_sources[source] == self._name
                if is_version(likenesses[source], exact[source], len(records), has_its_name):
                    self.own.add(source)

    def _is_global_id(self, record: Record, match: Match) -> bool:
        """Whether the id is the kind that two sources share only when they mean the same event."""
        if _RANDOM_ID.search(record.source_id):
            return True
        if "@" not in record.source_id and "://" not in record.source_id:
            return False
        if not (old := self._contents.get(match.origin_id)):
            return False
        likeness = Likeness.of(record.content, old)
        return record.amends or record.content.revision > old.revision or likeness.title or likeness.start

    @cached_property
    def _typed_events(self) -> dict[int, list[Match]]:
        """Those that no import made, by fingerprint."""
        first = Occurrence.objects.filter(event=OuterRef("pk"))
        events = Event.objects.filter(source="", is_demo=False).annotate(
            day=Subquery(first.values("start_date")[:1]), time=Subquery(first.values("start_time")[:1])
        )
        columns = ("id", "organiser", "title", "day", "time", "city", "country", "venue__name", "venue__city")
        found = defaultdict(list)
        for pk, organiser, title, day, time, city, country, venue, its_city in events.values_list(*columns).iterator():
            if day and self.is_within_reach(match := Match(pk, organiser_id=organiser)):
                place = Place(venue, city=its_city) if venue else Place(city=city, country=country)
                found[fingerprint(title, Span(day, time), place)].append(match)
        return found
