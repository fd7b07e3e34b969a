"""Which of the towns of one name is meant, when only the name is given."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from events.places.lookup import WELL_KNOWN_POPULATION, find_cities, locate
from events.places.names import fold
from events.places.records import City, Located
from events.span import zone_named

NEARBY_DEGREES = 3  # About 300 km.
# A city of this size may be meant from anywhere.
WIDELY_KNOWN_POPULATION = 100_000
# With only a zone to go by, a town in it still loses to a widely known city this many times bigger.
HOME_ADVANTAGE = 60


@dataclass(frozen=True, eq=False)  # It is part of cache keys, and comparing its towns would be slow.
class Surroundings:
    home_zone: str
    towns: tuple[tuple[str, City], ...] = ()
    """Those of neighbouring entries, each after the folded name that it was given by."""


def town_meant(name: str, around: Surroundings, stated_zone: str = "") -> Located:
    """The entry's own zone decides first, then its neighbours, then the site.

    The result has no city if a small place near home is likelier than any that the gazetteer lists.
    """
    usual = locate(name, home_zone=around.home_zone)
    towns = find_cities(name)
    if not usual.city or not towns or "," in name:
        return usual
    stated_zone = stated_zone if _is_regional(stated_zone) else ""
    others = [town for given, town in around.towns if given != fold(name)]
    file_zone = _main_zone(others)
    home = stated_zone or file_zone or around.home_zone
    biggest = towns[0]
    least = biggest.population / HOME_ADVANTAGE if biggest.population >= WIDELY_KNOWN_POPULATION else 0
    if least and len(others) > 2 and not stated_zone and not file_zone:  # The file ranges far and wide.
        return usual
    at_home = [town for town in towns if town.time_zone == home]
    if likely := [town for town in at_home if _is_near(town, others)] or [t for t in at_home if t.population >= least]:
        return Located(likely[0], likely[0].region, likely[0].country, likely[0].time_zone)
    is_well_known = least or (biggest.population >= WELL_KNOWN_POPULATION and fold(biggest.name) == fold(name))
    if is_well_known or not _is_regional(home) or _have_one_clock(usual.city.time_zone, home):
        return usual
    if len(towns) > 1 or stated_zone or (file_zone and not _is_near(usual.city, others)):
        return Located(None, None, "", None if stated_zone else file_zone)
    return usual


def _have_one_clock(zone: str, other: str) -> bool:
    seasons = (datetime(datetime.now().year, month, 15) for month in (1, 7))
    return all(zone_named(zone).utcoffset(day) == zone_named(other).utcoffset(day) for day in seasons)


def _is_regional(zone: str) -> bool:
    return "/" in zone and not zone.startswith("Etc/")


def _main_zone(towns: list[City]) -> str | None:
    """The zone of at least two in three of them."""
    for zone, count in Counter(town.time_zone for town in towns).most_common(1):
        if 3 * count >= 2 * len(towns):
            return zone
    return None


def _is_near(town: City, others: list[City]) -> bool:
    narrowing = math.cos(math.radians(town.latitude))
    return any(
        math.hypot(other.latitude - town.latitude, (other.longitude - town.longitude) * narrowing) < NEARBY_DEGREES
        for other in others
    )
