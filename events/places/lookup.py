"""Finds places by name."""

import re
from functools import lru_cache
from operator import itemgetter
from typing import Any

from django.conf import settings

from events.places.cache import gazetteer
from events.places.names import fold, names_no_place
from events.places.records import City, Located, Region

MAX_NAME_LENGTH = 300
MAX_WORDS = 12
# A city's claim to a name is its population times one of these. Other names include long-forgotten ones.
NAME_WEIGHTS = {"nickname": 100, "city": 1, "short name": 1 / 3, "airport": 1 / 3, "other name": 1 / 40}
OBSCURE_NAMES = {"airport", "other name"}
# A stored name means a town in the site's own time zone, unless another is this many times bigger.
HOME_ADVANTAGE = 10
# Below this, a town loses a name that it shares with a region or a country.
WELL_KNOWN_POPULATION = 50_000


def begins_a_name(text: str) -> bool:
    """Whether any place's name starts with the text's first word. If not, the `find_` functions find nothing."""
    return f"first word:{_key(text).partition(' ')[0]}" in gazetteer()


def find_country(text: str) -> str | None:
    """The ISO code of a country, from its code or any usual name."""
    return next((code for code, _name in gazetteer().get(f"country:{_key(text)}")), None)


@lru_cache(maxsize=512)
def country_name(code: str) -> str:
    return next((name for _code, name in gazetteer().get(f"country code:{code}")), code)


def find_regions(text: str, country: str | None = None) -> list[Region]:
    """The regions with this name or abbreviation, likeliest first."""
    regions = map(Region._make, gazetteer().get(f"region:{_key(text)}"))
    return [region for region in regions if not country or region.country == country]


def find_cities(text: str, country: str | None = None) -> list[City]:
    """The cities that a text such as "Köln", "Cambridge, MA" or "LAX" may mean, likeliest first."""
    return list(_find_cities(text[: MAX_NAME_LENGTH + 1], country or ""))


def locate(city: str = "", region: str = "", country: str = "", *, home_zone: str = "") -> Located:
    """What three fields mean together. People put regions in the other two, and whole places in the first."""
    return _locate(city[: MAX_NAME_LENGTH + 1], region, country, home_zone or settings.TIME_ZONE)


@lru_cache(maxsize=8192)
def _locate(city: str, region: str, country: str, home_zone: str) -> Located:
    code = find_country(country) or ""
    if not code and (misplaced := find_regions(country)):
        code, region = misplaced[0].country, region or country
    if names_no_place(city):
        city = ""

    name, *remarks = re.split(r"[,(]", city)
    known_areas = [text for text in [*remarks, region] if _areas(_key(text))]
    whole = f"{city}, {region}" if region in known_areas else city
    if towns := _find_cities(whole, code) or _find_cities(", ".join([name, *known_areas]), code):
        nearby = (town for town in towns if town.time_zone == home_zone)
        town = next((town for town in nearby if town.population * HOME_ADVANTAGE >= towns[0].population), towns[0])
        if known_areas or not _is_overshadowed(town, _wider_place(city, code)):
            return Located(town, town.region or _first_region(region, town.country), town.country, town.time_zone)

    wider = (_wider_place(text, code) for text in [region, city, *remarks])
    return next(filter(None, wider), Located(None, None, code, _only_zone(code)))


def _is_overshadowed(town: City, namesake: Located | None) -> bool:
    """True of Florida, New York, but not of Kalmar in the county of Kalmar."""
    if not namesake or town.population >= WELL_KNOWN_POPULATION:
        return False
    return town.country != namesake.country or (town.region is not None and namesake.region not in (town.region, None))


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
        if not _starts_with_area(rest):
            continue
        in_capitals = text.lstrip()[:3].isupper()
        ranked = [
            (city.population * weight, kind, city)
            for kind, weight in NAME_WEIGHTS.items()
            if kind != "airport" or in_capitals
            for city in _cities(f"{kind}:{name}")
            if country in ("", city.country) and _lies_in(city, rest)
        ]
        if ranked:
            best, *others = sorted(ranked, key=itemgetter(0), reverse=True)
            # An obscure name counts only if it wins, or a search for Waterloo could end up in Austin.
            return tuple(dict.fromkeys([best[2], *(city for _, kind, city in others if kind not in OBSCURE_NAMES)]))
    return ()


def _cities(key: str) -> list[City]:
    return [_city(*record) for record in gazetteer().get(key)]


def _city(geonames_id: int, name: str, country: str, region: list[str] | None, *rest: Any) -> City:
    return City(geonames_id, name, country, Region._make(region) if region else None, *rest)


def _starts_with_area(words: list[str]) -> bool:
    """If they do not, no city lies in them, which is far quicker to learn than by reading the cities."""
    words = _without_postcode(words)
    return not words or any(_areas(" ".join(words[:length])) for length in range(len(words), 0, -1))


def _without_postcode(words: list[str]) -> list[str]:
    return [word for word in words if not any(map(str.isdigit, word))]


def _lies_in(city: City, words: list[str]) -> bool:
    """Whether all the words, but for a postcode, name areas around the city, as "ma usa" does for Boston."""
    words = _without_postcode(words)
    around = {city.country, city.region and city.region.key, city.parent_id, city.id}
    return not words or any(
        not around.isdisjoint(_areas(" ".join(words[:length]))) and _lies_in(city, words[length:])
        for length in range(len(words), 0, -1)
    )


@lru_cache(maxsize=4096)
def _areas(name: str) -> frozenset[str | int]:
    """The country codes, region keys and city ids that a name after a city's may stand for."""
    return frozenset(gazetteer().get(f"area:{name}"))
