"""The venues, organisers and tags that names stand for. An import adds to them, and overwrites nothing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from events.domain.names import may_be_same_venue, name_key, venue_key
from events.domain.tags import tag_ids
from events.importing.bulk import copy_rows, reserve_ids
from events.importing.record import Contact, Content, Place
from events.models import Organiser, Tag, Venue


class Catalogue:
    def __init__(self) -> None:
        self._venue_ids: dict[Place, int] = {}
        self.added: dict[str, list[int]] = {"venue": [], "organiser": [], "tag": [], "step_free": []}

    def venue(self, place: Place | None) -> int | None:
        if not place or not place.name:
            return None
        if place not in self._venue_ids:
            namesakes = self._venues.get(venue_key(place.name, place.city), [])
            fitting = [(known[:6] != place[:6], pk) for pk, known in namesakes if may_be_same_venue(known, place)]
            if not fitting:
                return None
            self._venue_ids[place] = min(fitting)[1]
        return self._venue_ids[place]

    def organiser(self, contact: Contact | None) -> int | None:
        return self._organisers.get(name_key(contact.name)) if contact else None

    def tags(self, names: Iterable[str]) -> set[int]:
        return {pk for name in names if (pk := self._tags.get(name_key(name)))}

    def add_missing(self, contents: list[Content]) -> None:
        places = [content.place for content in contents if content.place.name]
        self.add_venues(places + [date.place for content in contents for date in content.dates if date.place])
        self.add_organisers(content.organiser for content in contents)
        self.add_tags(tag for content in contents for tag in content.tags)

    def add_venues(self, places: Iterable[Place]) -> None:
        places = [place for place in dict.fromkeys(places) if place.name]
        missing = [place for place in places if not self.venue(place)]
        rows = []
        for pk, place in zip(reserve_ids(Venue, len(missing)) if missing else [], missing, strict=True):
            if not self.venue(place):  # It may be another spelling of one that was just added.
                self._venues[venue_key(place.name, place.city)].append((pk, place))
                rows.append((pk, *place))
        copy_rows(Venue, ("id", *Place._fields), rows)
        self.added["venue"] += [row[0] for row in rows]
        self.fill_in_access(places)

    def fill_in_access(self, places: list[Place]) -> None:
        """Whether a venue is step-free, where that was not known."""
        for is_step_free in (False, True):
            if ids := {self.venue(place) or 0 for place in places if place.name and place.step_free is is_step_free}:
                unknown = list(Venue.objects.filter(pk__in=ids, step_free=None).values_list("pk", flat=True))
                Venue.objects.filter(pk__in=unknown).update(step_free=is_step_free)
                self.added["step_free"] += unknown

    def add_organisers(self, contacts: Iterable[Contact | None]) -> None:
        missing = {name_key(new.name): new for new in reversed(list(contacts)) if new and not self.organiser(new)}
        added = Organiser.objects.bulk_create(Organiser(**contact._asdict()) for contact in reversed(missing.values()))
        if added:
            self._organisers.update((name_key(organiser.name), organiser.pk) for organiser in added)
            self.added["organiser"] += [organiser.pk for organiser in added]

    def add_tags(self, names: Iterable[str]) -> None:
        missing = {name_key(name): name for name in reversed(dict.fromkeys(names)) if name_key(name) not in self._tags}
        if added := Tag.objects.bulk_create(Tag(name=name) for name in reversed(missing.values())):
            self._tags.update((name_key(tag.name), tag.pk) for tag in added)
            self.added["tag"] += [tag.pk for tag in added]

    @cached_property
    def _venues(self) -> dict[tuple[str, str], list[tuple[int, Place]]]:
        venues = defaultdict(list)
        for pk, aliases, *values in Venue.objects.values_list("id", "aliases", *Place._fields[:6]).iterator():
            place = Place(*values)
            venues[venue_key(place.name, place.city)].append((pk, place))
            for name, city in aliases:
                venues[venue_key(name, city)].append((pk, Place(name, city=city)))
        return venues

    @cached_property
    def _organisers(self) -> dict[str, int]:
        return {name_key(name): pk for name, pk in Organiser.objects.values_list("name", "id")}

    @cached_property
    def _tags(self) -> dict[str, int]:
        return tag_ids()
