"""What a tag, an organiser or a place adds to a document. Many events share each, so it is worked out once."""

from functools import lru_cache
from typing import NamedTuple

from events import places
from events.search.index import geometry, keys
from events.search.index.document import BREAK
from events.search.text.analysis import fold


class Facts(NamedTuple):
    text: str
    keys: list[str]
    labels: list[tuple[str, str]]


class VenueRow(NamedTuple):
    id: int
    name: str
    other_names: tuple[str, ...]
    street: str
    city: str
    region: str
    country: str
    latitude: float | None
    longitude: float
    step_free: bool | None


def suggestion(name: str) -> tuple[str, str]:
    return "names", f"{fold(name)}\0{name}"


@lru_cache(maxsize=10_000)
def of_tag(names: tuple[str, ...]) -> Facts:
    name, *aliases = names
    labels = [("tags", name), suggestion(name), *(("aliases", f"{alias}\0{name}") for alias in aliases)]
    return Facts(BREAK.join(names), [keys.tag(each) for each in names], labels)


@lru_cache(maxsize=10_000)
def of_organiser(name: str | None) -> Facts:
    if not name:
        return Facts("", [], [])
    return Facts("", [keys.named("organiser", name), *keys.name_parts("organiser", name)], [("organisers", name)])


@lru_cache(maxsize=20_000)
def of_place(venue: VenueRow | None, city: str, region: str, country: str) -> tuple[Facts, geometry.Point, str]:
    """Also its position, and its country, which may follow from the city."""
    located = places.locate(city, region, country)
    country = country or located.country
    areas, venue_names, place_keys, labels = [city, region], [], [], []
    point = geometry.NOWHERE
    if venue:
        venue_names = [venue.name, *venue.other_names, venue.street]
        for name in venue.name, *venue.other_names:
            place_keys += [keys.named("venue", name), *keys.name_parts("venue", name)]
        labels += [("venues", venue.name), suggestion(venue.name)]
        labels += [("venue_aliases", f"{alias}\0{venue.name}") for alias in venue.other_names]
    if city:
        place_keys.append(keys.named("city", city))
        labels += [("cities", city), suggestion(city)]
    if region:
        place_keys.append(keys.named("region", region))
    if known := located.city:
        point = geometry.point_at(known.latitude, known.longitude)
        areas.append(known.name)
        place_keys += [keys.city(number) for number in (known.id, known.parent_id) if number]
    if located.region:
        areas.append(located.region.name)
        place_keys.append(keys.region(located.region.key))
    if country:
        areas.append(places.country_name(country))
        place_keys.append(keys.country(country))
        labels.append(("countries", country))
    if venue and venue.latitude is not None:
        point = geometry.point_at(venue.latitude, venue.longitude)
    labels += [("places", name) for name in dict.fromkeys(areas) if name]
    text = BREAK.join({fold(name): name for name in venue_names + areas if name}.values())
    return Facts(text, place_keys, labels), point, country
