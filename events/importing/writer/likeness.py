"""Judgements for where ids are missing, or cannot be trusted on their own."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, Self

from events.importing.record import Content, place_key

_FEW_ROWS = 3


class Likeness(NamedTuple):
    title: bool
    start: bool
    place: bool
    venue: bool

    @classmethod
    def of(cls, one: Content, other: Content) -> Self:
        has_dates = (one.dates or one.series) and (other.dates or other.series)
        place = place_key(one.place) == place_key(other.place)
        return cls(
            one.title.casefold() == other.title.casefold(),
            bool(has_dates and one.first[:2] == other.first[:2]),
            place,
            place and bool(one.place.name),
        )

    @property
    def is_close(self) -> bool:
        return (self.title and (self.start or self.place)) or (self.start and self.venue)


def is_version(same_ids: list[Likeness], same_fingerprints: int, rows: int, has_its_name: bool) -> bool:
    """Whether a file is a later version of a source, given how alike the events are that have the same id in both."""
    if not same_ids:
        return same_fingerprints > 0 and (has_its_name or 2 * same_fingerprints >= rows)
    is_few = len(same_ids) < _FEW_ROWS
    if has_its_name:
        alike = sum(each.title or (each.start and each.place) or (is_few and each.place) for each in same_ids)
        return 2 * alike >= len(same_ids) or same_fingerprints > 0
    # Next week's programme may have this week's ids, titles and places, but none of its dates.
    is_alike = 2 * sum(each.is_close for each in same_ids) >= len(same_ids)
    return is_alike and (is_few or any(each.start for each in same_ids))


def corrections(gone: list[Content], new: list[Content]) -> Iterator[tuple[int, int]]:
    """Positions of a row that left a file and of one that came, if they differ only in title, time of day or place."""
    groups: dict[tuple[object, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, contents in enumerate((gone, new)):
        for position, content in enumerate(contents):
            title, start, place = content.title.casefold(), content.first[:2], place_key(content.place)
            groups[title, start[0], place][side].append(position)
            groups[title, start, None][side].append(position)
            if place:
                groups[None, start, place][side].append(position)
    used: tuple[set[int], set[int]] = (set(), set())
    for old, fresh in groups.values():
        if len(old) == len(fresh) == 1 and old[0] not in used[0] and fresh[0] not in used[1]:
            used[0].add(old[0])
            used[1].add(fresh[0])
            yield old[0], fresh[0]
