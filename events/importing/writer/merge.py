"""A three-way merge of one event: what its source said last time, what it says now, and what is here.

A value is taken if the source has changed it and no one has done so by hand.
"""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings

from events.importing.cells.dates import in_zone
from events.importing.record import Content, Date, Place, Record
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.new_events import DEFAULTS, PLACE_COLUMNS
from events.importing.writer.occurrences import Schedule, merge_schedules, schedule_of
from events.importing.writer.stored import Stored
from events.schedule.expansion import starting_at, wall_start
from events.span import Span

# Constraints tie these columns together, so each group is taken or kept whole.
_GROUPS = {"price": ("price", "price_min", "price_max", "currency"), "ages": ("age_min", "age_max")}
_GROUPS |= {name: (name,) for name in DEFAULTS if not any(name in group for group in _GROUPS.values())}
_GROUPS |= {"place": PLACE_COLUMNS, "organiser": ("organiser_id",)}
_NOTHING = Content({})
_PLAIN_REPEAT = (False, "scheduled", "", "", None, True, False)


@dataclass
class Merge:
    here: Stored
    catalogue: Catalogue
    overwrites: bool
    """The record was exported from this very version of the event, so whatever differs is an edit to be taken."""
    columns: dict[str, Any] = field(default_factory=dict)
    tags: set[int] | None = None
    pictures: dict[str, str] | None = None
    schedule: Schedule | None = None
    changed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)

    def take(self, record: Record, new: Content, base: Content | None, *, dates_base: Content | None) -> None:
        """Without a `base`, the source is new to the event, and only fills its gaps and replaces imported values."""
        spoken = record.speaks_of
        for part, names in _GROUPS.items():
            if spoken is None or part in spoken or not spoken.isdisjoint(names):
                self._take_columns(part, new, base or _NOTHING)
        if spoken is None or "tags" in spoken:
            self._take_tags(new, base or _NOTHING)
        if spoken is None or "pictures" in spoken:
            self._take_pictures(new, base or _NOTHING)
        if self.overwrites or (dates_base and (dates_base.dates, dates_base.series) != (new.dates, new.series)):
            self._take_dates(new, dates_base or new)

    def _take_columns(self, part: str, new: Content, base: Content) -> None:
        if not self.overwrites and _said(part, new) == _said(part, base):
            return
        if part == "place":
            self.catalogue.add_venues([new.place])
        elif part == "organiser":
            self.catalogue.add_organisers([new.organiser])
        names = _GROUPS[part]
        here, wanted = tuple(self.here.columns[name] for name in names), self._values(part, new)
        if here == wanted:
            return
        if self.overwrites or any(here == self._values(part, old) for old in (base, *self.here.imported.values())):
            self.columns.update(zip(names, wanted, strict=True))
            self.changed.append(part)
        else:
            self.kept.append(part)

    def _values(self, part: str, content: Content) -> tuple[Any, ...]:
        if part == "place":
            place = content.place
            return (self.catalogue.venue(place), "", "", "") if place.name else (None, *place[3:6])
        return (self.catalogue.organiser(content.organiser),) if part == "organiser" else _said(part, content)

    def _take_tags(self, new: Content, base: Content) -> None:
        added = new.tags if self.overwrites else [tag for tag in new.tags if tag not in base.tags]
        self.catalogue.add_tags(added)
        before = self.here.tags if self.overwrites else self.catalogue.tags(base.tags)
        now = self.catalogue.tags(new.tags)
        if (tags := (self.here.tags - (before - now)) | (now - before)) != self.here.tags:
            self.tags = tags
            self.changed.append("tags")

    def _take_pictures(self, new: Content, base: Content) -> None:
        here = {address: alt for address, (_pk, alt) in self.here.pictures.items()}
        before = here if self.overwrites else {self._address(address): alt for address, alt in base.pictures}
        now = {self._address(address): alt for address, alt in new.pictures}
        pictures = {
            address: now.get(address, alt) if before.get(address) == alt else alt
            for address, alt in here.items()
            # An upload is never deleted: a file cannot bring it back.
            if address in now or address not in before or address.startswith("/")
        }
        pictures |= {address: alt for address, alt in now.items() if address not in before and address not in here}
        if pictures != here:
            self.pictures = pictures
            self.changed.append("pictures")

    def _address(self, address: str) -> str:
        """An export gives the full address of an upload."""
        path = urlsplit(address).path
        return path if path.startswith(settings.MEDIA_URL) and path in self.here.pictures else address

    def _take_dates(self, new: Content, base: Content) -> None:
        self.catalogue.add_venues(date.place for date in new.dates if date.place)
        here = self.here.schedule
        before = here if self.overwrites else schedule_of(base, self.catalogue)
        schedule, gave_way = merge_schedules(before, schedule_of(new, self.catalogue), here)
        if gave_way:
            self.kept.append("dates")
        if schedule != here:
            self.schedule = schedule
        if _shown(schedule, here) != _shown(here, here):
            self.changed.append("dates")


def completed(record: Record, base: Content) -> Content:
    """The record's content, with what its source said before on all that it is silent about."""
    new, spoken = record.content, record.speaks_of
    if spoken is None:
        return new
    details = {name: value for name, value in base.details.items() if name not in spoken}
    details |= {name: value for name, value in new.details.items() if name in spoken}
    silent = {part: getattr(base, part) for part in ("place", "tags", "pictures") if part not in spoken}
    if "organiser" not in spoken:
        silent["organiser"] = base.organiser or new.organiser
    if record.amends:
        dates = _amended(base, new) if "dates" in spoken else base.dates
        silent |= {"series": base.series, "dates": dates, "revision": max(base.revision, new.revision)}
    return new._replace(details=details, **silent)


def _amended(base: Content, new: Content) -> tuple[Date, ...]:
    zone, own = ZoneInfo(new.details["time_zone"]), ZoneInfo(base.details["time_zone"])
    dates = {date.original: date for date in base.dates}
    for date in new.dates:
        original = date.original
        if not base.first.all_day:
            original = wall_start(in_zone(Span(original.date(), original.time()), zone, own))
        span = in_zone(date.span, zone, own)
        if span.end_date is None:
            span = starting_at(wall_start(span), base.first)
        title = date.title or new.title
        title = "" if title == base.title else title
        dates[original] = date._replace(
            original=original, span=span, title=title, place=date.place or _elsewhere(new, base)
        )
    return tuple(date for _original, date in sorted(dates.items()))


def _elsewhere(new: Content, base: Content) -> Place | None:
    return new.place if new.place.name and new.place != base.place else None


def _said(part: str, content: Content) -> tuple[Any, ...]:
    if part in ("place", "organiser"):
        return (getattr(content, part),)
    return tuple([content.details.get(name, DEFAULTS[name]) for name in _GROUPS[part]])


def _shown(schedule: Schedule, here: Schedule) -> tuple[object, set[tuple[Any, ...]]]:
    """Without what only the passing of time changes: the dates beyond the horizon that the event has now."""
    horizon = here.expanded_until if schedule.series == here.series else None
    rows = {
        row[1:7]
        for original, row in schedule.rows.items()
        if not (horizon and original.date() > horizon and row[2:-1] == _PLAIN_REPEAT)
    }
    return schedule.series, rows
