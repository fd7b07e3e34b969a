"""What tells one event from another, and how alike two are."""

import re
from datetime import date, time
from functools import lru_cache
from typing import NamedTuple, Self

from rapidfuzz import fuzz

from events import places
from events.domain.names import may_be_same_venue, name_key
from events.importing import words
from events.importing.cells.announcements import bare_title
from events.importing.record import Content, Place
from events.span import Span

_DETAILS = ("time_zone", "place_note", "extra", "status")  # Those that facts come from.
_NO_DATE = Span(date.min)


class Facts(NamedTuple):
    """What two events of one title, start and place may still differ in. An empty value is not stated."""

    time_zone: str
    place: Place
    organiser: str
    room: str
    span: Span
    status: str
    repeats: object

    @classmethod
    def of(cls, content: Content) -> Self:
        details, series, dates = content.details, content.series, content.dates
        room = details.get("place_note", "")
        if extra := details.get("extra"):
            room = room or " ".join([str(extra[name]) for name in _room_columns(tuple(extra))])
        return cls(
            details.get("time_zone", ""),
            content.place,
            content.organiser.name if content.organiser else "",
            room,
            series.first if series else dates[0].span if dates else _NO_DATE,
            details.get("status", "scheduled"),
            series.rule if series else len(dates) > 1 and tuple(each.original for each in dates),
        )

    def is_anothers(self, other: Self) -> bool:
        return _differ(name_key(self.organiser), name_key(other.organiser))

    def is_apart_from(self, other: Self) -> bool:
        """Held by someone else or somewhere else, which a new version of a row seldom is."""
        here, there = self.place, other.place
        return (
            self.is_anothers(other)
            or (_differ(self.time_zone, other.time_zone) and bool(here.city) == bool(there.city))
            or _differ(here.country, there.country)
            or _differ(_region(here.region, here.country), _region(there.region, there.country))
            or _differ(places.fold(self.room), places.fold(other.room))
            or (places.fold(here.name) == places.fold(there.name) and not may_be_same_venue(here, there))
        )

    def ends_otherwise(self, other: Self) -> bool:
        return _differ(self.span.end_date, other.span.end_date) or _differ(self.span.end_time, other.span.end_time)

    def agrees_with(self, other: Self) -> bool:
        """Whether this can be a further mention of `other`. One date can be that of a series, but not the reverse."""
        if self == other:
            return True
        has_other_dates = bool(self.repeats) and self.repeats != other.repeats
        return not (
            has_other_dates or self.status != other.status or self.ends_otherwise(other) or self.is_apart_from(other)
        )


class Sketch(NamedTuple):
    """A row, or what one said before, in few enough bytes to hold a whole file's."""

    key: int | None
    fingerprint: int
    title: str
    venue: str
    town: str
    site: str
    facts: Facts

    @classmethod
    def of(cls, content: Content, key: int | None, fingerprint: int) -> Self:
        place = content.place
        title, venue, town = (places.fold(text) or text for text in (bare_title(content.title), place.name, place.city))
        site = content.details.get("url", "").partition("//")[2].partition("/")[0].removeprefix("www.")
        return cls(key, fingerprint, title, venue, town, site, Facts.of(content))

    @property
    def day(self) -> date:
        return self.facts.span.start_date

    @property
    def start(self) -> tuple[date, time | None]:
        return self.facts.span[:2]

    @property
    def place(self) -> tuple[str, str]:
        return self.venue, self.town


def have_same_facts(one: Content, other: Content) -> bool:
    """Quick where only wording, links or prices differ, as in most new versions of a row."""
    if one[1:7] == other[1:7] and [*map(one.details.get, _DETAILS)] == [*map(other.details.get, _DETAILS)]:
        return True
    return Facts.of(one).agrees_with(Facts.of(other))


def are_alike(one: str, other: str) -> bool:
    """For folded names: one is within the other, they share half their words, or they are spelt much alike."""
    these, those = set(one.split()), set(other.split())
    shared = {word for word in these & those if len(word) > 3}
    is_within = bool(these and those) and (these <= those or those <= these)
    return one == other or is_within or 2 * len(shared) >= max(len(these), len(those)) or _ratio(one, other) >= 0.75


def is_respelling(one: str, other: str) -> bool:
    """A slip of a letter or two. "Studio 1" is none of "Studio 2", and "Armley Library" none of "Bramley Library"."""
    is_respaced = one.replace(" ", "") == other.replace(" ", "")
    return is_respaced or (_marks(one) == _marks(other) and _ratio(one, other) >= 0.9)


def _marks(name: str) -> list[str]:
    """Its numbers and initials."""
    return re.findall(r"\d+|\b\w", name)


def _ratio(one: str, other: str) -> float:
    return fuzz.ratio(one, other) / 100


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


@lru_cache(maxsize=1024)
def _room_columns(names: tuple[str, ...]) -> list[str]:
    return sorted(name for name in names if words.phrases("names", "room").intersection(places.fold(name).split()))


def _region(name: str, country: str) -> str:
    """The same for "MA" and "Massachusetts"."""
    return name and next((region.key for region in places.find_regions(name, country)), places.fold(name))
