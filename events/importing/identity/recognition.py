"""The source of which a file is a new version. Its name proves nothing, so its first rows must."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from events.importing.bulk import array, query
from events.importing.identity.origins import (
    Match,
    contents_of,
    has_random_id,
    has_uid,
    origins_like,
    origins_where,
)
from events.importing.identity.signs import Sign, sign_of
from events.importing.identity.sketch import Sketch
from events.importing.record import Record
from events.models import Status
from events.models.imports import Source

_ROWS_LOOKED_AT_CLOSELY = 200
_SEVERAL = 3
_NEARBY = """
    origin.source_id = ANY(%s::bigint[]) AND (lower(event.title) = ANY(%s) OR event.id IN (
        SELECT event_id FROM events_occurrence JOIN unnest(%s::date[], %s::time[]) AS start (day, clock)
        ON start_date = day AND start_time IS NOT DISTINCT FROM clock
    )) ORDER BY origin.id DESC LIMIT 10000
"""
_MAX_NAMESAKES = 50


@dataclass
class Evidence:
    """For one source. Rows are counted by their best sign."""

    source: Source
    rows: int
    size: int
    signs: dict[int, tuple[Sign, bool]] = field(default_factory=dict)
    """For a row's position, its sign, and whether an id came with it."""
    owned: set[int] = field(default_factory=set)
    moves: list[tuple[date, date]] = field(default_factory=list)
    """The old and new days of the rows that are on other days."""
    shares_uids: bool = False
    """Such rows find their events from any source, and two calendars may well list the same one."""
    calls_off: bool = False
    """A row hides or cancels one of its events. As a new source, the file would leave that event on show."""

    def count(self, *signs: Sign, by_id: bool = False) -> int:
        return sum(sign in signs and (has_id or not by_id) for sign, has_id in self.signs.values())

    @property
    def sure(self) -> int:
        respelt = self.count(Sign.RESPELT)
        return self.count(Sign.SAME) + (respelt if respelt >= _SEVERAL else 0)

    @property
    def leaves_no_doubt(self) -> bool:
        sure = self.sure
        strays = self.count(Sign.OTHER_DAY, Sign.ONLY_ID, by_id=True)
        if not sure or (strays > 1 and strays >= sure):  # Next week's rows, beside a few that run on.
            return False
        if not self.shares_uids and self.count(Sign.SAME, by_id=True) == len(self.signs):
            return True  # A programme that rolls on: no id is on another row.
        is_all_known = len(self.signs) - self.count(Sign.ONLY_ID) >= min(self.rows, self.size)
        return 2 * sure > min(self.rows, self.size) or (2 * sure == min(self.rows, self.size) and is_all_known)

    @property
    def raises_doubt(self) -> bool:
        if self.calls_off or self._are_days_mended:
            return True
        alike = self.count(Sign.SAME, Sign.RESPELT, Sign.NEAR)
        if (elsewhere := self.count(Sign.ELSEWHERE)) + alike >= _SEVERAL or self._are_all_elsewhere_by_id:
            alike += elsewhere
        # With no row in the old period, it is the next programme. One row alone may as well have been moved.
        if alike or self._periods_overlap or (self.rows == 1 and self.count(Sign.OTHER_DAY, by_id=True)):
            alike += self.count(Sign.OTHER_DAY)
        is_telling = alike > 1 or self.count(Sign.NEAR, Sign.RESPELT, Sign.ELSEWHERE, Sign.OTHER_DAY, by_id=True) > 0
        return 2 * alike >= (min if is_telling else max)(self.rows, self.size)

    @property
    def _are_all_elsewhere_by_id(self) -> bool:
        return self.count(Sign.ELSEWHERE, by_id=True) == self.rows

    @property
    def _are_days_mended(self) -> bool:
        mended = {new for old, new in self.moves if _looks_mended(old, new)}
        return 2 * len(mended) > len({new for _old, new in self.moves}) and self.is_next_programme

    @property
    def _periods_overlap(self) -> bool:
        old, new = [move[0] for move in self.moves], [move[1] for move in self.moves]
        return bool(self.moves) and min(new) <= max(old) and min(old) <= max(new)

    @property
    def is_next_programme(self) -> bool:
        return 2 * self.count(Sign.OTHER_DAY) > self.rows


def weigh(records: list[Record], sources: list[Source]) -> list[Evidence]:
    """For each of the sources that has any, the strongest first."""
    records = [record for record in records if not record.is_bad]
    found = _evidence(records, sources, origins_like(records))
    if not any(each.leaves_no_doubt for each in found):
        records = records[:_ROWS_LOOKED_AT_CLOSELY]
        found = _evidence(records, sources, origins_like(records) + _nearby(records, sources))
    return found


def _nearby(records: list[Record], sources: list[Source]) -> list[Match]:
    starts = list({record.content.first[:2] for record in records if record.fingerprint})
    titles = list({record.content.title.lower() for record in records})
    days, clocks = [start[0] for start in starts], [start[1] for start in starts]
    return origins_where(_NEARBY, array(source.pk for source in sources), titles, days, clocks)


def _evidence(records: list[Record], sources: list[Source], origins: list[Match]) -> list[Evidence]:
    by_pk = {source.pk: source for source in sources}
    origins = [match for match in set(origins) if match.source_id in by_pk]
    sizes = _sizes({match.source_id for match in origins if match.source_id})
    found = {pk: Evidence(by_pk[pk], len(records), size) for pk, size in sizes.items()}
    for position, match, sign, new, old in _signs(records, origins):
        evidence = found[match.source_id or 0]
        if sign == Sign.OTHER_DAY:
            evidence.moves.append((old.day, new.day))
        if position not in evidence.signs or sign.value < evidence.signs[position][0].value:
            evidence.signs[position] = (sign, new.key is not None and new.key == old.key)
        if sign == Sign.SAME and not match.is_guest:
            evidence.owned.add(position)
        record = records[position]
        if new.key == old.key and (has_uid(record) or has_random_id(record)):
            evidence.shares_uids = True
        elif sign == Sign.SAME or (len(records) == 1 and sign != Sign.ONLY_ID):
            evidence.calls_off |= not (match.is_guest or match.was_away) and _calls_off(record, new, old)
    ranked = sorted(found.values(), key=lambda each: (each.sure, len(each.owned), len(each.signs), each.source.pk))
    return [each for each in reversed(ranked) if each.signs]


def _looks_mended(old: date, new: date) -> bool:
    """The day and the month have changed places, or only the year has gone back."""
    is_swapped = (new.year, new.month, new.day) == (old.year, old.day, old.month)
    return is_swapped or (new.year < old.year and (new.month, new.day) == (old.month, old.day))


def _calls_off(record: Record, new: Sketch, old: Sketch) -> bool:
    is_cancelled = new.start == old.start and old.facts.status == Status.SCHEDULED != new.facts.status
    return new.place == old.place and (record.is_private or is_cancelled)


def _sizes(sources: set[int]) -> dict[int, int]:
    """How many rows the latest version of each had."""
    sql = """
        SELECT source_id, greatest(count(*) FILTER (WHERE NOT has_left), 1) FROM events_origin
        WHERE source_id = ANY(%s::bigint[]) GROUP BY source_id
    """
    return dict(query(sql, array(sources)))


def _signs(records: list[Record], origins: list[Match]) -> Iterator[tuple[int, Match, Sign, Sketch, Sketch]]:
    contents = contents_of(origins)
    earlier: dict[object, list[tuple[Match, Sketch]]] = defaultdict(list)
    seen: Counter[object] = Counter()
    for match in sorted(origins, key=lambda match: -(match.origin_id or 0)):
        old = Sketch.of(contents[match.origin_id], match.key, match.fingerprint)
        for clue in _clues(old):
            seen[clue, match.source_id] += 1
            if seen[clue, match.source_id] <= _MAX_NAMESAKES:
                earlier[clue].append((match, old))
    for position, record in enumerate(records):
        new = Sketch.of(record.content, record.key, record.fingerprint)
        settled = set()
        # An export is alike in all to the files that its events came from, yet is a version of none.
        for clue in [("id", record.key)] if record.uid else _clues(new):
            for match, old in earlier.get(clue, ()):
                if match.source_id not in settled and (sign := sign_of(record, new, old)):
                    settled |= {match.source_id} if sign == Sign.SAME else set()
                    yield position, match, sign, new, old


def _clues(sketch: Sketch) -> list[object]:
    clues: list[object] = [("id", sketch.key)] * (sketch.key is not None)
    return [*clues, sketch.fingerprint or None, sketch.title, sketch.start]
