"""Where a file's events are on the whole, which tells what a town's bare name means in it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from events import places
from events.importing.cells.where import PLACE_FIELDS, read_place
from events.importing.errors import BadValue
from events.importing.record import Row

SAMPLE_ROWS = 200


def surroundings_of(rows: Iterator[Row], home_zone: str) -> places.Surroundings:
    """Judged by the opening rows, each taken as it would be with only the site to go by."""
    site, towns = places.Surroundings(home_zone), {}
    for texts in dict.fromkeys(tuple(map(row.cells.get, PLACE_FIELDS)) for row in islice(rows, SAMPLE_ROWS)):
        with suppress(BadValue):
            place = read_place(texts, False, site).place
            town = places.locate(place.city, place.region, place.country, home_zone=home_zone).city
            if town and place.country:
                towns[town] = places.fold(place.city)
    return places.Surroundings(home_zone, tuple((name, town) for town, name in towns.items()))
