"""Writes the gazetteer to standard output. `events.places.lookup` reads the keys that are made here."""

import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from zoneinfo import ZoneInfo

from events.places.compiler.areas import counties, countries, regions
from events.places.compiler.districts import find_parents
from events.places.compiler.sources import Towns, facts, keys, read_towns
from events.places.records import City, Region
from events.places.table import write_table

# A zone with fewer of an area's people than this is a border village, or a slip in the data.
NEGLIGIBLE_SHARE = 0.002

Entry = tuple[object, Iterable[int]]


def entries(towns: Towns) -> Iterator[Entry]:
    for code, name, names in countries(towns):
        yield (code, name), keys("country", names) | keys("country code", [code], folded=True)
        yield code, keys("area", names)

    region_of: dict[tuple[str, str], Region] = {}
    for region, names, division in regions(towns):
        yield region, keys("region", names)
        # Where it is not known which towns are in a region, its name at least tells the country.
        yield region.key if division else region.country, keys("area", names)
        if division:
            region_of[region.country, division] = region
    mapped = {region.key for region in region_of.values()}
    for name, country, region_key in counties():
        yield region_key if region_key in mapped else country, keys("area", [name])

    parents = find_parents(towns)
    with_districts = set(parents.values())
    nicknames = {towns.named(place).id: names for place, names in facts("names")["cities"].items()}
    people: dict[str, dict[str, int]] = {}
    for town in towns.all:
        home = region_of.get((town.country, town.division))
        position = town.latitude, town.longitude
        city = City(town.id, town.name, town.country, home, *position, town.zone, town.population, parents.get(town.id))
        yield city, chain(town.keys, keys("nickname", nicknames.get(town.id, [])))
        if town.id in with_districts:
            yield town.id, keys("area", [town.name, *nicknames.get(town.id, [])])
        for area in (town.country, home.key) if home else (town.country,):
            by_zone = people.setdefault(area, {})
            by_zone[town.zone] = by_zone.get(town.zone, 0) + town.population

    for area, by_zone in people.items():
        if zone := only_zone(by_zone):
            yield zone, keys("zone", [area], folded=True)


def only_zone(people_by_zone: dict[str, int]) -> str | None:
    """The main zone of an area, if all its clocks agree in winter and in summer."""
    least = sum(people_by_zone.values()) * NEGLIGIBLE_SHARE
    seasons = [datetime(datetime.now().year, month, 15) for month in (1, 7)]
    clocks = {
        tuple(map(ZoneInfo(zone).utcoffset, seasons)) for zone, people in people_by_zone.items() if people >= least
    }
    return max(people_by_zone, key=people_by_zone.__getitem__) if len(clocks) == 1 else None


if __name__ == "__main__":
    write_table(entries(read_towns()), sys.stdout.buffer)
