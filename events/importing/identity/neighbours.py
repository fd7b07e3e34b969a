"""Events that are here already, from other sources or typed in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery

from events.importing.bulk import array
from events.importing.identity.origins import (
    Match,
    contents_of,
    has_random_id,
    has_uid,
    origins_like,
    origins_where,
)
from events.importing.identity.signs import is_same_entry
from events.importing.identity.sketch import Facts, Sketch
from events.importing.record import Content, Place, Record, fingerprint
from events.models import Event, Occurrence
from events.models.imports import Origin, Source
from events.span import Span

_PLACE = Place._fields[:6]


class Neighbours:
    """A row speaks for an event of another source only by a global id. A twin merely shows that it needs no adding."""

    def __init__(self, source: Source, claimed: set[int], is_within_reach: Callable[[Match], bool]) -> None:
        self.twins: Counter[int] = Counter()
        """How many rows were found in each source."""
        self._source, self._claimed, self._is_within_reach = source, claimed, is_within_reach
        self._feeds = set(Source.objects.filter(kind=Source.Kind.FEED).values_list("pk", flat=True))
        self._are_any = Origin.objects.exclude(source=source.pk or 0).exists()
        self._uids: set[UUID] = set()

    def by_uid(self, records: list[Record]) -> list[Match | None]:
        """For the rows of this program's own exports, whoever's the event is."""
        if not (uids := [record.uid for record in records if record.uid]):
            return [None] * len(records)
        rows = Event.objects.filter(uid__in=uids).values_list("uid", "id", "organiser")
        events = {uid: Match(pk, organiser) for uid, pk, organiser in rows}
        keys = array(record.key for record in records if record.uid and record.key is not None)
        origins = [each for each in origins_where("key = ANY(%s::bigint[])", keys) if each.source_id not in self._feeds]
        known = {(each.key, each.event_id): each for each in origins}
        deleted = {each.key: each for each in origins if each.is_deleted}
        matches: list[Match | None] = []
        for record in records:
            match = None
            if record.uid in self._uids:  # A row was copied, to make another event of it.
                record.uid = None
            elif record.uid:
                self._uids.add(record.uid)
                event = events.get(record.uid)
                match = known.get((record.key, event.event_id), event) if event else deleted.get(record.key)
            matches.append(match)
        return matches

    def find(self, records: list[Record]) -> list[Match | None]:
        origins = origins_like(records) if self._are_any else []
        origins = [each for each in origins if each.source_id != self._source.pk and self._is_within_reach(each)]
        if not origins and not self._typed:
            return [None] * len(records)
        by_key, by_fingerprint = defaultdict(list), defaultdict(list)
        for each in sorted(origins, key=lambda each: (each.is_deleted, each.is_guest, each.origin_id)):
            by_key[each.key].append(each)
            by_fingerprint[each.fingerprint].append(each)
        wanted = [each for record in records for each in by_fingerprint.get(record.fingerprint, ())]
        with_ids = [record for record in records if record.key is not None and record.key in by_key]
        with_ids = [record for record in with_ids if has_random_id(record) or has_uid(record)]
        contents = contents_of(wanted + [each for record in with_ids for each in by_key[record.key]])

        found = {
            id(record): self._claim(self._with_its_id(record, by_key[record.key], contents)) for record in with_ids
        }
        return [
            found.get(id(record))
            or self._claim(self._twins_of(record, by_fingerprint.get(record.fingerprint, []), contents))
            for record in records
        ]

    def _claim(self, matches: Iterator[Match]) -> Match | None:
        if match := next((match for match in matches if match.event_id not in self._claimed), None):
            self._claimed.add(match.event_id)
        return match

    def _with_its_id(
        self, record: Record, origins: list[Match], contents: dict[int | None, Content]
    ) -> Iterator[Match]:
        new = Sketch.of(record.content, record.key, record.fingerprint)
        for each in origins:
            old = Sketch.of(contents[each.origin_id], each.key, each.fingerprint)
            is_feeds = each.source_id in self._feeds
            if has_random_id(record) or (is_same_entry(record, new, old) and (record.amends or not is_feeds)):
                yield each.without_origin() if is_feeds or self._is_hijack(record, new, old) else each

    def _is_hijack(self, record: Record, new: Sketch, old: Sketch) -> bool:
        """Anyone can read our uids, and put them in a feed."""
        if self._source.kind != Source.Kind.FEED:
            return False
        try:
            return new.facts.is_anothers(old.facts) or Event.objects.filter(uid=UUID(record.source_id)).exists()
        except ValueError:
            return False

    def _twins_of(self, record: Record, origins: list[Match], contents: dict[int | None, Content]) -> Iterator[Match]:
        if not record.fingerprint or not (origins or record.fingerprint in self._typed):
            return
        facts = Facts.of(record.content)
        for each in origins:
            if facts.agrees_with(Facts.of(contents[each.origin_id])) and not (record.uid and each.is_deleted):
                self.twins[each.source_id or 0] += 1
                yield each.without_origin()
        yield from (match for match, typed in self._typed.get(record.fingerprint, ()) if facts.agrees_with(typed))

    @cached_property
    def _typed(self) -> dict[int, list[tuple[Match, Facts]]]:
        """Those that no import made, by fingerprint. A stranger's draft must not hide an imported event."""
        first = Occurrence.objects.filter(event=OuterRef("pk"))
        span = {name: Subquery(first.values(name)[:1]) for name in Span._fields[:4]}
        events = Event.objects.filter(Q(suggestion=None) | Q(published=True), source="", is_demo=False).annotate(**span)
        own = ("id", "organiser", "organiser__name", "title", "time_zone", "place_note", "status", "recurrence__rule")
        columns = (*own, *span, *_PLACE[3:], *(f"venue__{name}" for name in _PLACE))
        found = defaultdict(list)
        for pk, organiser, name, title, zone, note, status, rule, *rest in events.values_list(*columns).iterator():
            if rest[0] and self._is_within_reach(match := Match(pk, organiser)):
                when, place = Span(*rest[:4]), Place(*rest[7:]) if rest[7] else Place("", "", "", *rest[4:7])
                facts = Facts("" if place.city else zone, place, name or "", note, when, status, rule or False)
                found[fingerprint(title, when, place)].append((match, facts))
        return dict(found)
