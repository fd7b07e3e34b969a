"""What a query's place names mean, given the places that have events."""

import re
from functools import lru_cache

import numpy as np

from events import places
from events.search.errors import QueryError
from events.search.index import geometry, keys
from events.search.index.arrays import Mask
from events.search.index.snapshot import Snapshot
from events.search.text.analysis import stem

# The only names of up to three letters that search words take for places. Others, such as IT and art, are topics.
COUNTRY_CODES = {"gb", "nz", "uae", "uk", "us", "usa"}
CITY_CODES = {"dc", "la", "ny", "nyc", "rio", "sf"}
WELL_KNOWN_POPULATION = 100_000

_COORDINATES = re.compile(r"([-+]?\d+(?:\.\d+)?)\s*,\s*([-+]?\d+(?:\.\d+)?)", re.ASCII)
_begins_a_name = lru_cache(maxsize=8192)(places.begins_a_name)


def in_country(snapshot: Snapshot, name: str) -> Mask | None:
    """A country, or else a region: people give England as a country, and Georgia is both."""
    if (code := places.find_country(name)) and (mask := snapshot.having(keys.country(code))) is not None:
        return mask
    if code and len(name) <= 3:
        return None  # CA is Canada even where only California has events.
    return snapshot.having(keys.named("region", name), *(keys.region(each.key) for each in places.find_regions(name)))


def in_locality(snapshot: Snapshot, locality_and_country: tuple[str, str | None]) -> Mask | None:
    """The events whose city is spelt so, and those in the city that the name means, districts included.

    Of several cities of one name, it means the likeliest that has events.
    """
    name, country = locality_and_country
    as_named = keys.named("city", name)
    cities = places.find_cities(name, country and places.find_country(country))
    if city := _first_with_events(snapshot, cities, country):
        return snapshot.having(as_named, keys.city(city.id))
    mask = snapshot.having(as_named)
    # The name may be a region's, as California is, unless a large city has it: Washington never means the state.
    return in_country(snapshot, name) if mask is None and not _any_is_large(cities) else mask


def in_place(snapshot: Snapshot, name_and_country: tuple[str, str | None]) -> Mask | None:
    """The events at a venue, or in a country, city or region, whichever the name means."""
    name, country = name_and_country
    if (mask := _at_own_venue(snapshot, name, country)) is not None:
        return mask
    if name.lower() not in CITY_CODES and places.find_country(name):
        mask = in_country(snapshot, name)
    if mask is None:
        mask = in_locality(snapshot, name_and_country)
    # Some of a venue's words will do, but Paris does not mean the Café de Paris.
    return by_name(snapshot, ("venue", name)) if mask is None and not is_well_known(name) else mask


def by_name(snapshot: Snapshot, kind_and_name: tuple[str, str]) -> Mask | None:
    """The events of the venue or organiser with exactly that name or, if there is none, with all its words."""
    if (mask := snapshot.having(keys.named(*kind_and_name))) is not None:
        return mask
    for key in keys.name_parts(*kind_and_name):
        if (part := snapshot.having(key)) is None:
            return None
        mask = part if mask is None else mask & part
    return mask


def centre_of(snapshot: Snapshot, near_and_country: tuple[str, str | None]) -> geometry.Point:
    near, country = near_and_country
    if coordinates := _COORDINATES.fullmatch(near):
        latitude, longitude = map(float, coordinates.groups())
        if abs(latitude) > 90 or abs(longitude) > 180:
            raise QueryError("near", "must have a latitude from -90 to 90 and a longitude from -180 to 180")
        return geometry.point_at(latitude, longitude)
    if point := _position_of(snapshot, _at_own_venue(snapshot, near, country)):
        return point
    if cities := places.find_cities(near, country and places.find_country(country)) or places.find_cities(near):
        city = _first_with_events(snapshot, cities, country) or cities[0]
        return geometry.point_at(city.latitude, city.longitude)
    if point := _position_of(snapshot, snapshot.having(keys.named("city", near), keys.named("venue", near))):
        return point
    raise QueryError("near", "is not a known city or venue; give latitude,longitude")


def _at_own_venue(snapshot: Snapshot, name: str, country: str | None) -> Mask | None:
    """The catalogue's venues come before the gazetteer, so ROM is not Rome. Its own cities come before both."""
    mask = snapshot.having(keys.named("venue", name))
    if mask is None or snapshot.having(keys.named("city", name)) is not None:
        return None
    within = snapshot.remember(in_country, country) if country else None
    return mask if within is None else mask & within


def _position_of(snapshot: Snapshot, mask: Mask | None) -> geometry.Point | None:
    if mask is None or not (docs := (mask & ~np.isnan(snapshot.columns["x"])).nonzero()[0]).size:
        return None
    x, y, z = (float(snapshot.columns[axis][docs[0]]) for axis in "xyz")
    return x, y, z


def as_keyword(snapshot: Snapshot, words: tuple[str, ...]) -> Mask | None:
    """The events in the city, region or country that search words name."""
    name = words[0] if len(words) == 1 else ("" if max(map(len, words)) == 1 else " ").join(words)
    wanted, is_doubtful = _keys_of_keyword(name)
    mask = snapshot.having(*wanted) if wanted else None
    if mask is not None and is_doubtful and not mask.take(snapshot.term(stem(name)).docs).all():
        return None  # Events elsewhere use it as an ordinary word.
    return mask


def is_well_known(word: str) -> bool:
    """Whether the word is a place's name rather than a typo, even if no event is held there."""
    return bool(places.find_country(word)) or _any_is_large(places.find_cities(word))


def _any_is_large(cities: list[places.City]) -> bool:
    return any(city.population >= WELL_KNOWN_POPULATION for city in cities)


@lru_cache(maxsize=8192)
def _keys_of_keyword(name: str) -> tuple[list[str], bool]:
    """The keys of the places that a name may mean, and whether it may just be an ordinary word.

    The gazetteer lists cities' names in many languages, and short ones are often words too: "Vine" is a name of Vienna.
    """
    is_too_short = len(name) <= 3 and name.isascii() and name not in COUNTRY_CODES and name not in CITY_CODES
    if is_too_short or not _begins_a_name(name.partition(" ")[0]):
        return [], False
    if name not in CITY_CODES and (code := places.find_country(name)):
        return [keys.country(code)], False
    regions, cities = places.find_regions(name)[:1] if len(name) > 3 else [], places.find_cities(name)[:1]
    is_doubtful = 3 < len(name) <= 5 and not regions and all(places.fold(city.name) != name for city in cities)
    return [keys.region(each.key) for each in regions] + [keys.city(each.id) for each in cities], is_doubtful


def _first_with_events(snapshot: Snapshot, cities: list[places.City], country: str | None) -> places.City | None:
    within = snapshot.remember(in_country, country) if country else None
    for city in cities:
        mask = snapshot.having(keys.city(city.id))
        if mask is not None and (within is None or (mask & within).any()):
            return city
    return None
