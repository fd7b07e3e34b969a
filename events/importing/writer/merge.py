"""A three-way merge of one event: what its source said last time, what it says now, and what is here.

A value is taken if the source has changed it and no one has done so by hand. Otherwise it clashes.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from events.importing.record import Content
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.occurrences import Schedule, merge_schedules, schedule_of, shown
from events.importing.writer.parts import COLUMNS, Values, said
from events.importing.writer.stored import Stored

NOTHING = Content({})
_NOT_HERE = 0  # The id of a venue, organiser or tag that would have to be added.


@dataclass(slots=True)
class Merge:
    here: Stored
    catalogue: Catalogue
    may_write: bool = True
    """Otherwise the event is not the source's, and all that would change it clashes."""
    overwrites: bool = False
    """Whatever differs is to be taken, edited by hand or not."""
    values: Values = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)

    def take(self, parts: Iterable[str], new: Content, base: Content) -> None:
        for part in parts:
            if part in COLUMNS:
                self._take_columns(part, new, base)
            elif part == "tags":
                self._take_tags(new, base)
            elif part == "pictures":
                self._take_pictures(new, base)
            else:
                self._take_dates(new, base)

    def set(self, part: str, value: Any) -> None:
        if self.may_write:
            self.values[part] = value
            self.changed.append(part)
        else:
            self.clashes.append(part)

    def _take_columns(self, part: str, new: Content, base: Content) -> None:
        here = self.here.value(part)
        if self.may_write and part == "place":
            self.catalogue.fill_in_access([new.place])
        if here == (wanted := self._columns(part, new)):
            return
        if not self.overwrites and here != self._columns(part, base):
            self.clashes.append(part)
            return
        if self.may_write and part in ("place", "organiser"):
            self.catalogue.add_venues([new.place] * (part == "place"))
            self.catalogue.add_organisers([new.organiser] * (part == "organiser"))
            wanted = self._columns(part, new)
        self.set(part, wanted)

    def _columns(self, part: str, content: Content) -> tuple[Any, ...]:
        if part == "place":
            place = content.place
            return (self.catalogue.venue(place) or _NOT_HERE, "", "", "") if place.name else (None, *place[3:6])
        if part == "organiser":
            return (content.organiser and (self.catalogue.organiser(content.organiser) or _NOT_HERE),)
        return said(part, content)

    def _take_tags(self, new: Content, base: Content) -> None:
        added = new.tags if self.overwrites else [tag for tag in new.tags if tag not in base.tags]
        if self.may_write:
            self.catalogue.add_tags(added)
        before = self.here.tags if self.overwrites else self.catalogue.tags(base.tags)
        now = self.catalogue.tags(new.tags) | {_NOT_HERE for tag in added if not self.catalogue.tags([tag])}
        if (tags := (self.here.tags - (before - now)) | (now - before)) != self.here.tags:
            self.set("tags", sorted(tags))

    def _take_pictures(self, new: Content, base: Content) -> None:
        here = self.here.value("pictures")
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
            self.set("pictures", pictures)
        is_alt_lost = any(alt not in (before.get(address, ""), pictures.get(address)) for address, alt in now.items())
        if is_alt_lost and "pictures" not in self.clashes:
            self.clashes.append("pictures")

    def _address(self, address: str) -> str:
        """An export gives the full address of an upload."""
        path = urlsplit(address).path
        return path if path.startswith(settings.MEDIA_URL) and path in self.here.pictures else address

    def _take_dates(self, new: Content, base: Content) -> None:
        if self.may_write:
            self.catalogue.add_venues(date.place for date in new.dates if date.place)
        here, wanted = self.here.schedule, schedule_of(new, self.catalogue)
        is_news = self.overwrites or not (base.dates or base.series)
        if is_news and not self.overwrites and _is_among(wanted, here):
            return
        schedule, gave_way = merge_schedules(here if is_news else schedule_of(base, self.catalogue), wanted, here)
        if shown(schedule, here) != shown(here, here):
            self.set("dates", schedule)
        elif schedule != here and self.may_write:
            self.values["dates"] = schedule
        if gave_way and "dates" not in self.clashes:
            self.clashes.append("dates")


def _is_among(schedule: Schedule, other: Schedule) -> bool:
    """One row is no reason to drop the rest of a series, nor one without an end to drop the end."""
    known = {span for row in other.rows.values() for span in (row.span, row.span[:2])}
    spans = (row.span if row.span.end_date else row.span[:2] for row in schedule.rows.values())
    return known.issuperset(spans) and all(
        row[2:7] == (False, "scheduled", "", "", None) for row in schedule.rows.values()
    )
