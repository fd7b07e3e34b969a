"""Reads the towns of GeoNames, and our own facts about places."""

import json
import re
import tomllib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from events.places.cache import CITIES_FILE
from events.places.names import fold
from events.places.table import key_hash

# Smaller places answer to their own name, and to forms of it, only.
POPULATION_FOR_OTHER_NAMES = 5_000
FIRST_ID_OF_OUR_OWN = 100_000_000
NOMINAL_POPULATION = 50_000
_NOT_NAMES = {"area", "country code", "zone"}
_AIRPORT_CODE = re.compile(r"[A-Z]{3}")


class Town(NamedTuple):
    id: int
    name: str
    country: str
    division: str
    """The code that GeoNames gives its region, which is seldom that of ISO."""
    latitude: float
    longitude: float
    zone: str
    population: int
    keys: Sequence[int]


class Towns:
    def __init__(self, towns: Iterable[Town]) -> None:
        self.all = sorted(towns, key=lambda town: -town.population)
        self.by_country: dict[str, list[Town]] = {}
        for town in self.all:
            self.by_country.setdefault(town.country, []).append(town)

    def find(self, name: str, country: str) -> Town | None:
        """The biggest town of that name, or else the biggest that is also known by it."""
        for kind in ("city", "short name", "other name"):
            key = key_hash(f"{kind}:{fold(name)}")
            if found := next((town for town in self.by_country.get(country, []) if key in town.keys), None):
                return found
        return None

    def named(self, place: str) -> Town:
        """The town that our facts call, say, "Munich, DE"."""
        if town := self.find(*place.rsplit(", ", 1)):
            return town
        raise LookupError(f"GeoNames has no {place}.")


@cache
def facts(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def keys(kind: str, names: Iterable[str], *, folded: bool = False) -> set[int]:
    plain = [name for name in (names if folded else map(fold, names)) if name]
    first_words = () if kind in _NOT_NAMES else {f"first word:{name.partition(' ')[0]}" for name in plain}
    return {key_hash(f"{kind}:{name}") for name in plain} | set(map(key_hash, first_words))


def read_towns() -> Towns:
    # The hook shrinks each record as it is parsed; all of them at once would take several hundred megabytes.
    with CITIES_FILE.open(encoding="utf-8") as file:
        by_id = json.load(file, object_hook=lambda record: _town(record) if "geonameid" in record else record)
    listed = Towns(by_id.values())
    return Towns([*listed.all, *_missing_districts(listed)])


def _missing_districts(towns: Towns) -> Iterator[Town]:
    ids = count(FIRST_ID_OF_OUR_OWN)
    for place, limits in facts("districts").items():
        for name, (latitude, longitude) in limits.get("missing", {}).items():
            yield towns.named(place)._replace(
                id=next(ids),
                name=name,
                latitude=latitude,
                longitude=longitude,
                population=NOMINAL_POPULATION,
                keys=list(keys("city", [name])),
            )


def _town(record: dict[str, Any]) -> Town:
    name = fold(record["name"])
    # Names in small Latin letters are machine transliterations, which nobody types.
    written = [other for other in record["alternatenames"] if not (other.isascii() and other.islower())]
    codes = {other for other in written if _AIRPORT_CODE.fullmatch(other)}
    others = {fold(other) for other in written if other not in codes} - {name}
    short = {other for other in others if len(other) > 3 and name.startswith(f"{other} ")}
    if record["population"] < POPULATION_FOR_OTHER_NAMES:
        others = {other for other in others if other[:3] == name[:3]}
    others = {other for other in others - short if len(other) > 2 or not other.isascii()}
    names = {"city": {name}, "short name": short, "other name": others, "airport": {code.lower() for code in codes}}
    return Town(
        record["geonameid"],
        record["name"],
        intern(record["countrycode"]),
        intern(record["admin1code"]),
        record["latitude"],
        record["longitude"],
        intern(record["timezone"]),
        record["population"],
        array("Q", {key for kind in names for key in keys(kind, names[kind], folded=True)}),
    )
