"""Finds places by name."""

from functools import lru_cache
from typing import Any

from events.places.cache import gazetteer
from events.places.names import fold, names_no_place
from events.places.records import City, Located, Region

MAX_NAME_LENGTH = 300
MAX_WORDS = 12
# Other names include forgotten ones (Austin was once Waterloo), so a place must be this much bigger to win by one.
OTHER_NAME_HANDICAP = 40
# Below this, a town does not get a name that it shares with a region or a country, as Florida, New York does.
WELL_KNOWN_POPULATION = 50_000


def find_country(text: str) -> str | None:
    """The ISO code of a country, from its code or any usual name."""
    return next((code for code, _name in gazetteer().get(f"country:{_key(text)}")), None)


def country_name(code: str) -> str:
    return next((name for _code, name in gazetteer().get(f"country code:{code}")), code)


def find_regions(text: str, country: str | None = None) -> list[Region]:
    """The regions with this name or abbreviation, likeliest first."""
    regions = map(Region._make, gazetteer().get(f"region:{_key(text)}"))
    return [region for region in regions if not country or region.country == country]


def find_cities(text: str, country: str | None = None) -> list[City]:
    """The cities that a text such as "Köln", "Cambridge, MA" or "LAX" may mean, likeliest first."""
    return list(_find_cities(text[: MAX_NAME_LENGTH + 1], country or ""))


@lru_cache(maxsize=8192)
def locate(city: str = "", region: str = "", country: str = "") -> Located:
    """What three fields mean together. People put regions in the other two, and whole places in the first."""
    code = find_country(country) or ""
    if not code and (misplaced := find_regions(country)):
        code, region = misplaced[0].country, region or country
    if names_no_place(city):
        city = ""

    known_region = bool(_areas(_key(region)))
    towns = _find_cities(f"{city}, {region}" if known_region else city, code) if city else ()
    if towns and (towns[0].population >= WELL_KNOWN_POPULATION or known_region or not _wider_place(city, code)):
        town = towns[0]
        return Located(town, town.region or _first_region(region, town.country), town.country, town.time_zone)

    wider = (_wider_place(text, code) for text in [region, city, *city.split(",")[1:MAX_WORDS]])
    return next(filter(None, wider), Located(None, None, code, _only_zone(code)))


def _key(text: str) -> str:
    return fold(text) if len(text) <= MAX_NAME_LENGTH else ""


def _first_region(text: str, country: str) -> Region | None:
    return next(iter(find_regions(text, country)), None)


def _only_zone(area: str) -> str | None:
    return next(iter(gazetteer().get(f"zone:{area}")), None)


def _wider_place(text: str, country: str) -> Located | None:
    """The region or country that a text names. A name is likelier a country's; an abbreviation, a region's."""
    region, code = _first_region(text, country), None if country else find_country(text)
    if region and (not code or (len(_key(text)) == 2 and region.country in ("US", "CA"))):
        return Located(None, region, region.country, _only_zone(region.key) or _only_zone(region.country))
    return Located(None, None, code, _only_zone(code)) if code else None


@lru_cache(maxsize=4096)
def _find_cities(text: str, country: str) -> tuple[City, ...]:
    words = _key(text).split()
    if len(words) > MAX_WORDS or names_no_place(text):
        return ()
    for length in range(len(words), 0, -1):
        name, rest = " ".join(words[:length]), words[length:]
        others = _cities(f"other name:{name}")
        if len(name) == 3 and text.lstrip()[:3].isupper():
            others += _cities(f"airport:{name}")
        own, others = (
            [city for city in cities if country in ("", city.country) and _lies_in(city, rest)]
            for cities in (_cities(f"nickname:{name}") + _cities(f"city:{name}"), others)
        )
        if others and (not own or others[0].population > own[0].population * OTHER_NAME_HANDICAP):
            own = [others[0], *own] if own else others
        if own:
            return tuple(dict.fromkeys(own))
    return ()


def _cities(key: str) -> list[City]:
    return [_city(*record) for record in gazetteer().get(key)]


def _city(geonames_id: int, name: str, country: str, region: list[str] | None, *rest: Any) -> City:
    return City(geonames_id, name, country, Region._make(region) if region else None, *rest)


def _lies_in(city: City, words: list[str]) -> bool:
    """Whether all the words, but for a postcode, name areas around the city, as "ma usa" does for Boston."""
    words = [word for word in words if not any(map(str.isdigit, word))]
    around = {city.country, city.region and city.region.key, city.parent_id, city.id}
    return not words or any(
        not around.isdisjoint(_areas(" ".join(words[:length]))) and _lies_in(city, words[length:])
        for length in range(len(words), 0, -1)
    )


@lru_cache(maxsize=4096)
def _areas(name: str) -> frozenset[str | int]:
    """The country codes, region keys and city ids that a name after a city's may stand for."""
    return frozenset(gazetteer().get(f"area:{name}"))
