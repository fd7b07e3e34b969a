"""A file's rows against those of its source's earlier versions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from events.importing.identity.origins import Match, contents_of, has_random_id, has_uid, origins_where
from events.importing.identity.pairing import Pairing, Setting
from events.importing.identity.sketch import Sketch
from events.importing.record import Content, Record
from events.models.imports import Source
from events.places import fold

_AT_ONCE = 2000


class Likely(NamedTuple):
    match: Match
    is_sure: bool


class Version:
    def __init__(self, source: Source, claimed: set[int], *, is_named: bool) -> None:
        self._claimed, self._is_named = claimed, is_named
        self._origins: dict[tuple[int | None, int], list[Match]] = defaultdict(list)
        for match in origins_where("origin.source_id = %s ORDER BY origin.id", source.pk) if source.pk else ():
            self._origins[match.key, match.fingerprint].append(match)
        self.is_first = not self._origins
        self._titles: set[str] = set()
        self._first_day = date.max

    def same_row(self, record: Record) -> Match | None:
        """The origin of the same id, title, start and place, unless it takes the whole file to tell which that is."""
        origins = self._origins.get((record.key, record.fingerprint), ())
        for match in origins:
            if (len(origins) == 1 or match.digest == record.digest) and match.event_id not in self._claimed:
                return match
        return None

    def note(self, matched: list[Content]) -> None:
        """The rows that stay show which of those that left are merely over."""
        self._titles.update([content.details["title"] for content in matched])
        self._first_day = min([self._first_day, *[content.dates[0].span[0] for content in matched if content.dates]])

    def unclaimed(self) -> list[Match]:
        return [match for origins in self._origins.values() for match in origins if match.event_id not in self._claimed]

    def pair(self, records: Iterable[Record]) -> dict[int, Likely]:
        """For the position of each of the remaining rows, the unclaimed origin that it is, or may be."""
        if not (gone := sorted(self.unclaimed(), key=lambda match: (match.is_deleted, match.has_left))):
            return {}
        came, lasting = [], set()
        for record in records:
            came.append(Sketch.of(record.content, record.key, record.fingerprint))
            if record.key is not None and (has_uid(record) or has_random_id(record)):
                lasting.add(record.key)
        if not came:
            return {}
        origins = (match for origins in self._origins.values() for match in origins)
        shared = {match.key for match in origins if match.event_id in self._claimed}
        first_day = min([self._first_day, *(row.day for row in came if row.fingerprint)])
        setting = Setting(self._is_named, shared, lasting, set(map(fold, self._titles)), first_day)
        pairs = Pairing(list(_sketches(gone)), came, setting).pairs()
        # A row that left some versions ago is no reason to ask about every later one of its title.
        return {new: Likely(gone[old], is_sure) for old, new, is_sure in pairs if is_sure or not gone[old].has_left}


def _sketches(matches: list[Match]) -> Iterator[Sketch]:
    rest = iter(matches)
    while batch := list(islice(rest, _AT_ONCE)):
        contents = contents_of(batch)
        yield from (Sketch.of(contents[match.origin_id], match.key, match.fingerprint) for match in batch)
