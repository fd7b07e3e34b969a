"""Within one source: the rows that came or changed, and the rows that they were."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from datetime import date
from typing import NamedTuple

from events.importing.identity.sketch import Sketch, are_alike, is_respelling

_MAX_CANDIDATES = 50


class Pair(NamedTuple):
    """Positions in the two lists."""

    old: int
    new: int
    is_sure: bool


class Setting(NamedTuple):
    is_named: bool
    """Someone said that the file is a version of this source, so its ids hold even where all else changed."""
    shared_keys: Collection[int | None]
    """The ids of rows that are already matched."""
    lasting_keys: Collection[int | None]
    """Ids that are surely no row numbers."""
    recurring: Collection[str]
    """The titles of rows that are already matched."""
    first_day: date


class Pairing:
    """Goes from the surest clue to the weakest. No row is in two pairs."""

    def __init__(self, gone: list[Sketch], came: list[Sketch], setting: Setting) -> None:
        self._gone, self._came, self._setting = dict(enumerate(gone)), dict(enumerate(came)), setting
        self._moves: dict[tuple[str, str], list[int]] = defaultdict(list)
        """The positions of the pairs that went from one venue to quite another."""
        self._pairs: list[Pair] = []
        self._ids_last = True

    def pairs(self) -> list[Pair]:
        self._twins(lambda row: row.fingerprint and (row.key, row.fingerprint))
        if self._is_renumbered():
            self._ids_last = False
        else:
            self._by_id()
        paired = len(self._pairs)
        self._twins(lambda row: row.fingerprint)
        self._ids_last &= len(self._pairs) == paired
        # A row that differs in its time of day, its place or its title alone is a correction.
        self._sole(lambda row: (row.title, row.day, row.place), self._correction)
        self._sole(lambda row: (row.title, row.start), self._correction)
        self._sole(lambda row: any(row.place) and (row.start, row.place), self._correction)
        self._lookalikes()
        self._doubt_another_branch()
        return self._pairs

    def _take(self, old: int, new: int, is_sure: bool) -> None:
        before, now = self._gone.pop(old), self._came.pop(new)
        is_moved = before.venue and now.venue and not is_respelling(before.venue, now.venue)
        if is_moved and now.key not in self._setting.lasting_keys:
            self._moves[before.venue, now.venue].append(len(self._pairs))
        self._pairs.append(Pair(old, new, is_sure))

    def _doubt_another_branch(self) -> None:
        """Two branches may list the same outings, and hold the rest of their programme each at its own venue."""
        for positions in () if self._setting.is_named else self._moves.values():
            if len(positions) > 1 and 3 * len(positions) >= len(self._setting.recurring):
                for position in positions:
                    self._pairs[position] = self._pairs[position]._replace(is_sure=False)

    def _groups(self, clue: Callable[[Sketch], Hashable]) -> Iterator[tuple[list[int], list[int]]]:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, rows in enumerate((self._gone, self._came)):
            for position, row in rows.items():
                if value := clue(row):
                    groups[value][side].append(position)
        return (group for group in groups.values() if all(group))

    def _sole(self, clue: Callable[[Sketch], Hashable], judge: Callable[[Sketch, Sketch], bool | None]) -> None:
        """Where one row on each side has the clue. `judge` says whether that is sure, or None if it is no pair."""
        for olds, news in self._groups(clue):
            if len(olds) == len(news) == 1 and (is_sure := judge(self._gone[olds[0]], self._came[news[0]])) is not None:
                self._take(olds[0], news[0], is_sure)

    def _twins(self, clue: Callable[[Sketch], Hashable]) -> None:
        """Of one title, start and place, as in two rooms. Those that agree go together first."""
        tests: list[Callable[[Sketch, Sketch], bool]] = [
            lambda old, new: new.facts.agrees_with(old.facts),
            lambda old, new: not new.facts.is_apart_from(old.facts) and not new.facts.ends_otherwise(old.facts),
            lambda old, new: not new.facts.is_apart_from(old.facts),
        ]
        for test in tests:
            for olds, news in self._groups(clue):
                for new in news:
                    fitting = (old for old in olds[:_MAX_CANDIDATES] if test(self._gone[old], self._came[new]))
                    if (old := next(fitting, None)) is not None:
                        olds.remove(old)
                        self._take(old, new, True)
        self._sole(clue, lambda old, new: self._setting.is_named or not new.facts.is_anothers(old.facts))

    def _is_renumbered(self) -> bool:
        """Whether an event is back under the id of another, which shows the ids to be mere row numbers."""
        keys = {row.key for row in self._gone.values()} - {None, *self._setting.lasting_keys}
        fingerprints = {row.fingerprint for row in self._gone.values()} - {0}
        return any(row.key in keys and row.fingerprint in fingerprints for row in self._came.values())

    def _by_id(self) -> None:
        def judge(old: Sketch, new: Sketch) -> bool:
            if self._setting.is_named or new.key in self._setting.lasting_keys or not new.fingerprint:
                return True
            is_alike = are_alike(old.title, new.title) or (old.start, old.place) == (new.start, new.place)
            return is_alike and not new.facts.is_anothers(old.facts)

        self._sole(lambda row: row.key not in self._setting.shared_keys and row.key, judge)

    def _may_be_one(self, old: Sketch, new: Sketch) -> bool:
        """Where ids last, two ids are two events."""
        return not self._ids_last or old.key is None or new.key is None or old.key == new.key

    def _correction(self, old: Sketch, new: Sketch) -> bool | None:
        is_far = bool(old.venue and old.town) and old.venue != new.venue and old.town != new.town
        return not (is_far or new.facts.is_anothers(old.facts)) if self._may_be_one(old, new) else None

    def _lookalikes(self) -> None:
        """Of a like title, or in one place on one day. The likeliest go first."""
        nearby: dict[object, list[int]] = defaultdict(list)
        for old, row in self._gone.items():
            if not (row.day < self._setting.first_day and row.title in self._setting.recurring):  # Merely over.
                for clue in (row.title, row.day, None):
                    nearby[clue].append(old)
        if len(nearby[None]) * len(self._came) > _MAX_CANDIDATES**2:
            del nearby[None]
        scored = []
        tried: Counter[object] = Counter()
        for new, row in self._came.items():
            candidates = set()
            for clue in (row.title, row.day, None):
                # In a large group, each row looks at a window of its own.
                first = max(0, min(tried[clue], len(nearby[clue]) - _MAX_CANDIDATES))
                candidates.update(nearby[clue][first : first + _MAX_CANDIDATES])
                tried[clue] += 1
            scored += [(score, old, new) for old in candidates if (score := self._distance(self._gone[old], row))]
        for _score, old, new in sorted(scored):
            if old in self._gone and new in self._came:
                self._take(old, new, False)

    def _distance(self, old: Sketch, new: Sketch) -> tuple[bool, bool, int] | None:
        is_near = old.title == new.title or old.place == new.place or old.start == new.start
        is_in_its_place = (old.day, old.place) == (new.day, new.place)
        if is_near and self._may_be_one(old, new) and (is_in_its_place or are_alike(old.title, new.title)):
            return old.title != new.title, old.place != new.place, abs((new.day - old.day).days)
        return None
