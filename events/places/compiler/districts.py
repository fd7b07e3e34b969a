"""Which towns are districts of a city. The data does not say, so this goes by position and by districts.toml."""

from collections.abc import Iterator
from math import cos, hypot, pi, radians, sqrt

from events.places.compiler.sources import Town, Towns, facts

KM_PER_DEGREE = 111.2
SMALLEST_CITY_WITH_DISTRICTS = 200_000
# Denser than any whole city, so the circle that would hold a city's people lies inside its limits.
PEOPLE_PER_SQUARE_KM = 30_000
LARGEST_CORE_KM = 10


def find_parents(towns: Towns) -> dict[int, int]:
    """The id of each district's city."""
    described = {towns.named(place).id: limits for place, limits in facts("districts").items()}
    by_division: dict[tuple[str, str], list[Town]] = {}
    for town in towns.all:
        by_division.setdefault((town.country, town.division), []).append(town)

    parents: dict[int, int] = {}
    for city in towns.all:
        if city.id in parents or (city.population < SMALLEST_CITY_WITH_DISTRICTS and city.id not in described):
            continue
        limits = described.get(city.id, {})
        around = towns.by_country[city.country] if limits.get("country") else by_division[city.country, city.division]
        core = min(LARGEST_CORE_KM, sqrt(city.population / PEOPLE_PER_SQUARE_KM / pi))
        radius = limits.get("km", 0 if "outline" in limits else core)
        for town in around:
            if town.population >= city.population or town.name in limits.get("without", ()):
                continue
            distance = _km_between(city, town)
            if (
                distance <= radius
                or (distance <= 50 and town.name in limits.get("with", ()))
                or (distance <= 20 and _is_named_after(town, city))
                or sum(_crossings(town, limits.get("outline", []))) % 2
            ):
                parents.setdefault(town.id, city.id)
    return parents


def _km_between(a: Town, b: Town) -> float:
    return KM_PER_DEGREE * hypot(a.latitude - b.latitude, (a.longitude - b.longitude) * cos(radians(a.latitude)))


def _is_named_after(town: Town, city: Town) -> bool:
    """True of Hamburg-Nord and Lyon 03, but not of Miami Beach."""
    rest = town.name.removeprefix(city.name)
    return rest != town.name and (rest.startswith(("-", " (")) or rest.lstrip()[:1].isdigit())


def _crossings(town: Town, outline: list[list[float]]) -> Iterator[bool]:
    """For each edge, whether it passes due east of the town. An odd number do if the town is inside."""
    for (lat1, lon1), (lat2, lon2) in zip(outline, outline[1:] + outline[:1], strict=True):
        if (lat1 > town.latitude) != (lat2 > town.latitude):
            yield town.longitude < lon1 + (town.latitude - lat1) / (lat2 - lat1) * (lon2 - lon1)
