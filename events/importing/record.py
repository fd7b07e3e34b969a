"""What every format is read into."""

from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, NamedTuple, Self
from uuid import UUID
from zlib import adler32, crc32

import orjson

from events.domain.sources import hash64
from events.schedule.expansion import wall_start
from events.span import Span

Cells = dict[str, str]


class Row(NamedTuple):
    """One event as a reader found it. `cells` has the fields that are not empty, and `extra` the unmapped ones."""

    where: str
    cells: Cells
    extra: Cells | None = None
    """In an export, None means that they were withheld, as calendars do."""
    dates: list[Cells] | None = None
    """Dates to add or to change. Each may have an `original`, which is the start that it replaces."""
    error: str = ""
    warnings: tuple[str, ...] = ()


class Place(NamedTuple):
    """A venue if it has a name; otherwise only a city, region or country."""

    name: str = ""
    street: str = ""
    postcode: str = ""
    city: str = ""
    region: str = ""
    country: str = ""
    latitude: float | None = None
    longitude: float | None = None
    access_notes: str = ""
    step_free: bool | None = None


class Contact(NamedTuple):
    name: str
    email: str = ""
    phone: str = ""
    url: str = ""
    time_zone: str = ""


class Date(NamedTuple):
    original: datetime
    span: Span
    skipped: bool = False
    status: str = "scheduled"
    title: str = ""
    note: str = ""
    place: Place | None = None


class Series(NamedTuple):
    rule: str
    first: Span


class Content(NamedTuple):
    """All that a source says of an event. The `dates` of a series are those that its rule alone would not give."""

    details: dict[str, Any]
    """Columns of `Event` that differ from their defaults, as JSON would hold them."""
    place: Place = Place()
    organiser: Contact | None = None
    tags: tuple[str, ...] = ()
    pictures: tuple[tuple[str, str], ...] = ()
    """Addresses and their alt texts."""
    dates: tuple[Date, ...] = ()
    series: Series | None = None
    revision: int = 0

    @property
    def title(self) -> str:
        return str(self.details.get("title", ""))

    @property
    def first(self) -> Span:
        return self.series.first if self.series else self.dates[0].span

    def to_json(self) -> bytes:
        return orjson.dumps(self, default=tuple)

    @staticmethod
    def from_json(text: str | bytes) -> "Content":
        details, *parts = orjson.loads(text)
        if not parts:
            return Content(details)
        place, organiser, tags, pictures, dates, series, *rest = parts
        return Content(
            details,
            Place(*place),
            organiser and Contact(*organiser),
            tuple(tags),
            tuple(map(tuple, pictures)),
            tuple([_date(*each) for each in dates]),
            series and Series(series[0], _span(*series[1])),
            *rest,
        )

    def joined(self, later: Self) -> Self:
        """With what a later row of the same event adds: its tags, and whatever is missing here."""
        known = {tag.casefold() for tag in self.tags}
        return self._replace(
            details=self.details | {name: value for name, value in later.details.items() if name not in self.details},
            organiser=self.organiser or later.organiser,
            tags=(*self.tags, *(tag for tag in later.tags if tag.casefold() not in known)),
            pictures=self.pictures or later.pictures,
            dates=later.dates if len(self.dates) == 1 and not (self.series or self.first.end_date) else self.dates,
        )


@dataclass(slots=True)
class Record:
    where: str
    content: Content
    source_id: str = ""
    fingerprint: int = 0
    key: int | None = None
    """A hash of its id."""
    json: bytes = b""
    digest: int = 0
    uid: UUID | None = None
    exported_at: datetime | None = None
    """For a row of this program's own exports, when its event had last been changed."""
    speaks_of: frozenset[str] | None = None
    """The details and parts of the content that it has a say in, if not all."""
    amends: bool = False
    """It holds only news of an event that is described elsewhere: a cancellation, or some changed dates."""
    is_private: bool = False
    is_bad: bool = False
    """It could not be read. All that it does is to keep its event from being withdrawn."""
    is_of_calendar: bool = False
    identity: int = 0
    """The same for the rows of one file that are one event."""

    def hold(self, content: Content) -> Self:
        self.content, self.json = content, content.to_json()
        # Two checksums take a tenth of the time of a hash, and need only tell one version from the last.
        self.digest = (crc32(self.json) << 31) ^ adler32(self.json)
        return self


def fingerprint(title: str, first: Span, place: Place) -> int:
    """The same for events of the same title, start and place."""
    return hash64(f"{title}\n{wall_start(first)}\n{place_key(place)}".casefold())


def place_key(place: Place) -> str:
    return f"{place.name}\n{place.city}".casefold() if place.name or place.city else place.country


def _date(original: str, span: list[Any], *rest: Any) -> Date:
    *exception, place = rest
    return Date._make((datetime.fromisoformat(original), _span(*span), *exception, place and Place(*place)))


@lru_cache(maxsize=16_384)
def _span(day: str, clock: str | None, last_day: str | None, last_clock: str | None, *folds: bool) -> Span:
    return Span(
        date.fromisoformat(day),
        time.fromisoformat(clock) if clock else None,
        date.fromisoformat(last_day) if last_day else None,
        time.fromisoformat(last_clock) if last_clock else None,
        *folds,
    )
